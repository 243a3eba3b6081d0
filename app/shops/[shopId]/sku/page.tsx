import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { SkuScreen } from "@/components/sku/sku-screen";

export const generateMetadata = titled("stock.sku");

export default shopPage(({ code, cursor, location }) => ({
  screen: <SkuScreen />,
  reads: [
    prefetch("sku", { code }),
    prefetch("sku-links", { code }),
    prefetch("sku-ledger", { code, cursor, location }),
  ],
}));
