import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { OrderScreen } from "@/components/orders/order-screen";

export const generateMetadata = titled("orders.order");

export default shopPage(({ id }) => ({ screen: <OrderScreen />, reads: [prefetch("order", { orderId: id })] }));
