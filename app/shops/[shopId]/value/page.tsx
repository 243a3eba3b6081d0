import type { ReactNode } from "react";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { ValueScreen } from "@/components/value/value-screen";

export const generateMetadata = titled("value.title");

/** Nothing is read ahead: a large shop's report takes seconds, and the page need not wait for it. */
export default async function ValuePage({ params }: ShopParams): Promise<ReactNode> {
  await requireSeller((await params).shopId);
  return <ValueScreen />;
}
