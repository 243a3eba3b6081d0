import type { ReactNode } from "react";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { LabelsScreen } from "@/components/labels/labels-screen";

export const generateMetadata = titled("labels.title");

export default async function LabelsPage({ params }: ShopPageProps): Promise<ReactNode> {
  await requireSeller((await params).shopId);
  return <LabelsScreen />;
}
