import type { ReactNode } from "react";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { SoldScreen } from "@/components/overview/sold-screen";

export const generateMetadata = titled("overview.sold.title");

/** Not prefetched: only the browser knows where the viewer's days begin. */
export default async function SoldPage({ params }: ShopParams): Promise<ReactNode> {
  await requireSeller((await params).shopId);
  return <SoldScreen />;
}
