import type { ReactNode } from "react";
import { z } from "zod";
import { Prefetched } from "@/app/_door/prefetched";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { ConnectionsScreen } from "@/components/connections/connections-screen";
import { listWebhooks } from "@/lib/services/webhooks/list-webhooks";

export const generateMetadata = titled("connections.title");

export default async function ConnectionsPage({ params }: ShopParams): Promise<ReactNode> {
  const { shopId } = await params;
  await requireSeller(shopId, "owner");
  return (
    <Prefetched shopId={shopId} name="webhooks" schema={z.object({})} service={listWebhooks}>
      <ConnectionsScreen />
    </Prefetched>
  );
}
