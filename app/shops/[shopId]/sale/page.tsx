import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { SaleScreen } from "@/components/sales/sale-screen";

export const generateMetadata = titled("stock.flashSale");

export default shopPage(({ id }) => ({ screen: <SaleScreen />, reads: [prefetch("sale", { saleId: id })] }));
