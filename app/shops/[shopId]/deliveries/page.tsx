import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { DeliveriesScreen } from "@/components/deliveries/deliveries-screen";

export const generateMetadata = titled("deliveries.title");

export default shopPage(({ status, sku, cursor }) => ({
  screen: <DeliveriesScreen />,
  reads: [prefetch("deliveries", { status, sku, cursor })],
}));
