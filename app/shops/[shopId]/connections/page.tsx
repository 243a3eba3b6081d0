import type { ReactNode } from "react";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { ConnectionsScreen } from "@/components/connections/connections-screen";

export const generateMetadata = titled("connections.title");

export default async function ConnectionsPage({ params }: ShopParams): Promise<ReactNode> {
  const { shopId } = await params;
  await requireSeller(shopId, "owner");
  return <ConnectionsScreen />;
}
