import type { ReactNode } from "react";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { CountScreen } from "@/components/count/count-screen";

export const generateMetadata = titled("count.title");

export default async function CountPage({ params }: ShopPageProps): Promise<ReactNode> {
  await requireSeller((await params).shopId, "staff");
  return <CountScreen />;
}
