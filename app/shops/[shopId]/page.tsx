import { redirect } from "next/navigation";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { shopUrl } from "@/components/data/urls";

export default async function ShopHomePage({ params }: ShopParams): Promise<never> {
  const { shop } = await requireSeller((await params).shopId);
  redirect(shopUrl(shop.id, "/inventory"));
}
