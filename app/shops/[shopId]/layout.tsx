import type { ReactNode } from "react";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { FlashSaleHost } from "@/components/flash-sale/flash-sale-host";
import { Shell } from "@/components/shell/shell";
import { ShopProvider } from "@/components/shell/shop";
import { sharedContext } from "@/lib/services/context";
import { listMemberShops, toMemberShop } from "@/lib/services/shops/membership";
import { nameMembers } from "@/lib/services/team/read-team";
import { within } from "@/lib/util/within";

const MYSQL_WAIT_MS = 5_000;

export default async function ShopLayout({
  params,
  children,
}: ShopParams & { children: ReactNode }): Promise<ReactNode> {
  const seller = await requireSeller((await params).shopId);
  const shop = toMemberShop(seller);
  // While MySQL is away, the switcher has only this shop, and people go by their emails.
  const [shops = [shop], names = {}] = await Promise.all([
    within(MYSQL_WAIT_MS, listMemberShops(sharedContext(), seller.user)),
    within(MYSQL_WAIT_MS, nameMembers(sharedContext(), shop.id)),
  ]);
  return (
    <ShopProvider key={shop.id} shop={shop} names={names}>
      <Shell user={seller.user} shops={shops}>
        <FlashSaleHost>{children}</FlashSaleHost>
      </Shell>
    </ShopProvider>
  );
}
