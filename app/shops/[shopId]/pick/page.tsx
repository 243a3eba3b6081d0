import type { ReactNode } from "react";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { PickingScreen } from "@/components/picking/picking-screen";

export const generateMetadata = titled("picking.title");

export default async function PickPage(props: ShopPageProps): Promise<ReactNode> {
  await requireSeller((await props.params).shopId);
  return <PickingScreen />;
}
