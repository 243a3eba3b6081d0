import type { ReactNode } from "react";
import { z } from "zod";
import { Prefetched } from "@/app/_door/prefetched";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { InventoryScreen } from "@/components/inventory/inventory-screen";
import { ReadInventory, readInventory, readInventoryTotals } from "@/lib/services/inventory/read-inventory";
import { parseFilter } from "@/lib/stock/views/inventory";

export const generateMetadata = titled("inventory.title");

export default async function InventoryPage({ params, searchParams }: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await params;
  await requireSeller(shopId);
  const filter = parseFilter(await searchParams);
  return (
    <Prefetched shopId={shopId} name="inventory" params={{ ...filter }} schema={ReadInventory} service={readInventory}>
      <Prefetched shopId={shopId} name="inventory-totals" schema={z.object({})} service={readInventoryTotals}>
        <InventoryScreen />
      </Prefetched>
    </Prefetched>
  );
}
