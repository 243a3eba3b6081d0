import type { ReactNode } from "react";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { ImportScreen } from "@/components/files/import-screen";

export const generateMetadata = titled("files.title");

export default async function ImportPage({ params }: ShopParams): Promise<ReactNode> {
  await requireSeller((await params).shopId, "staff");
  return <ImportScreen />;
}
