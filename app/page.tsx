import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { shopUrl } from "@/components/data/urls";
import { LAST_SHOP_COOKIE } from "@/components/shell/cookies";
import { sharedContext } from "@/lib/services/context";
import { listMemberShops } from "@/lib/services/shops/membership";
import { requireUser } from "./_door/seller";

export default async function HomePage(): Promise<never> {
  const user = await requireUser();
  const shops = await listMemberShops(sharedContext(), user);
  const lastId = Number((await cookies()).get(LAST_SHOP_COOKIE)?.value);
  const shop = shops.find(({ id }) => id === lastId) ?? shops[0];
  redirect(shop ? shopUrl(shop.id) : "/welcome");
}
