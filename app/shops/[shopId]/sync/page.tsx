import type { ReactNode } from "react";
import { z } from "zod";
import { Prefetched } from "@/app/_door/prefetched";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { SyncScreen } from "@/components/sync/sync-screen";
import { readSync } from "@/lib/services/sync/read-sync";

export const generateMetadata = titled("sync.title");

export default async function SyncPage({ params }: ShopParams): Promise<ReactNode> {
  const { shopId } = await params;
  await requireSeller(shopId);
  return (
    <Prefetched shopId={shopId} name="sync" schema={z.object({})} service={readSync}>
      <SyncScreen />
    </Prefetched>
  );
}
