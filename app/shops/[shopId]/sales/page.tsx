import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { SalesScreen } from "@/components/sales/sales-screen";

export const generateMetadata = titled("sales.title");

export default shopPage(({ cursor }) => ({ screen: <SalesScreen />, reads: [prefetch("sales", { cursor })] }));
