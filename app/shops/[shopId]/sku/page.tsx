import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { pageQuery } from "@/app/_door/query";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { SkuScreen } from "@/components/sku/sku-screen";
import { readSkuDetail } from "@/lib/services/catalogue/read-sku-detail";
import { readSkuLedger } from "@/lib/services/history/read-sku-ledger";
import { OfSku, SkuLedgerQuery } from "@/lib/stock/views/sku-history";

export const generateMetadata = titled("stock.sku");

export default async function SkuPage(props: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await props.params;
  await requireSeller(shopId);
  const { code, cursor, location } = await pageQuery(props);
  return (
    <Prefetched shopId={shopId} name="sku" params={{ code }} schema={OfSku} service={readSkuDetail}>
      <Prefetched
        shopId={shopId}
        name="sku-ledger"
        params={{ code, cursor, location }}
        schema={SkuLedgerQuery}
        service={readSkuLedger}
      >
        <SkuScreen />
      </Prefetched>
    </Prefetched>
  );
}
