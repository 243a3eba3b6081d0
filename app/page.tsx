import { cookies } from "next/headers";
import { redirect } from "next/navigation";
import { readAccount } from "@/app/_server/calls";
import { shopUrl } from "@/components/data/urls";
import { LAST_SHOP_COOKIE } from "@/components/shell/cookies";

export default async function HomePage(): Promise<never> {
  const { shops } = await readAccount("own-shops", {});
  const lastId = Number((await cookies()).get(LAST_SHOP_COOKIE)?.value);
  const shop = shops.find(({ id }) => id === lastId) ?? shops[0];
  redirect(shop ? shopUrl(shop.id) : "/welcome");
}
