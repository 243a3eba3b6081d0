import type { ReactNode } from "react";
import { forPage, requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { SettingsScreen } from "@/components/settings/settings-screen";
import { isEmptyShop } from "@/lib/services/shops/delete-shop";
import { listMemberShops } from "@/lib/services/shops/membership";

export const generateMetadata = titled("settings.title");

export default async function SettingsPage({ params }: ShopParams): Promise<ReactNode> {
  const { user, shop, role } = await requireSeller((await params).shopId);
  const shops = await forPage((context) => listMemberShops(context, user));
  const deletable = role === "owner" && (await forPage(({ db }) => isEmptyShop(db, shop.id)));
  return <SettingsScreen email={user.email} shops={shops} deletable={deletable} currency={shop.currency} />;
}
