import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { OrdersScreen } from "@/components/orders/orders-screen";

export const generateMetadata = titled("orders.title");

export default shopPage((query) => ({ screen: <OrdersScreen />, reads: [prefetch("orders", query)] }));
