import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { pageQuery } from "@/app/_door/query";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { SalesScreen } from "@/components/sales/sales-screen";
import { listSales } from "@/lib/services/sales/list-sales";
import { SalesQuery } from "@/lib/stock/views/sales";

export const generateMetadata = titled("sales.title");

export default async function SalesPage(props: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await props.params;
  await requireSeller(shopId);
  const { cursor } = await pageQuery(props);
  return (
    <Prefetched shopId={shopId} name="sales" params={{ cursor }} schema={SalesQuery} service={listSales}>
      <SalesScreen />
    </Prefetched>
  );
}
