import type { ReactNode } from "react";
import { z } from "zod";
import { Prefetched } from "@/app/_door/prefetched";
import { requireSeller, type ShopParams } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { SuppliersScreen } from "@/components/reorder/suppliers-screen";
import { listSuppliers } from "@/lib/services/deliveries/suppliers";

export const generateMetadata = titled("reorder.suppliers.title");

export default async function SuppliersPage({ params }: ShopParams): Promise<ReactNode> {
  const { shopId } = await params;
  await requireSeller(shopId);
  return (
    <Prefetched shopId={shopId} name="suppliers" schema={z.object({})} service={listSuppliers}>
      <SuppliersScreen />
    </Prefetched>
  );
}
