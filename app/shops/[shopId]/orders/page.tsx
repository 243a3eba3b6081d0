import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { pageQuery } from "@/app/_door/query";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { OrdersScreen } from "@/components/orders/orders-screen";
import { listOrders } from "@/lib/services/orders/list-orders";
import { OrdersQuery } from "@/lib/stock/views/orders";

export const generateMetadata = titled("orders.title");

export default async function OrdersPage(props: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await props.params;
  await requireSeller(shopId);
  const query = await pageQuery(props);
  return (
    <Prefetched shopId={shopId} name="orders" params={query} schema={OrdersQuery} service={listOrders}>
      <OrdersScreen />
    </Prefetched>
  );
}
