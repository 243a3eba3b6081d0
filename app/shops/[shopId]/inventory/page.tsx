import { cookies } from "next/headers";
import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { InventoryScreen } from "@/components/inventory/inventory-screen";
import { InventoryQuery } from "@/lib/services/inventory/filter";
import { ReadInventory, readInventory, readInventoryTotals } from "@/lib/services/inventory/read-inventory";
import { HIDDEN_COLUMNS_COOKIE, parseFilter } from "@/lib/stock/views/inventory";

export const generateMetadata = titled("inventory.title");

export default async function InventoryPage({ params, searchParams }: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await params;
  await requireSeller(shopId);
  const filter = parseFilter(await searchParams);
  const hiddenColumns = (await cookies()).get(HIDDEN_COLUMNS_COOKIE)?.value ?? "";
  return (
    <Prefetched shopId={shopId} name="inventory" params={{ ...filter }} schema={ReadInventory} service={readInventory}>
      <Prefetched
        shopId={shopId}
        name="inventory-totals"
        params={{ location: filter.location }}
        schema={InventoryQuery}
        service={readInventoryTotals}
      >
        <InventoryScreen hiddenColumns={hiddenColumns} />
      </Prefetched>
    </Prefetched>
  );
}
