import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { pageQuery } from "@/app/_door/query";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { SaleScreen } from "@/components/sales/sale-screen";
import { watchSale } from "@/lib/services/sales/watch-sale";
import { OfSale } from "@/lib/stock/views/sales";

export const generateMetadata = titled("stock.flashSale");

export default async function SalePage(props: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await props.params;
  await requireSeller(shopId);
  const { id } = await pageQuery(props);
  return (
    <Prefetched shopId={shopId} name="sale" params={{ saleId: id }} schema={OfSale} service={watchSale}>
      <SaleScreen />
    </Prefetched>
  );
}
