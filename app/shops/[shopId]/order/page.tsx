import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { pageQuery } from "@/app/_door/query";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { OrderScreen } from "@/components/orders/order-screen";
import { readOrderStory } from "@/lib/services/orders/read-order-story";
import { OfOrder } from "@/lib/stock/views/orders";

export const generateMetadata = titled("orders.order");

export default async function OrderPage(props: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await props.params;
  await requireSeller(shopId);
  const { id } = await pageQuery(props);
  return (
    <Prefetched shopId={shopId} name="order" params={{ orderId: id }} schema={OfOrder} service={readOrderStory}>
      <OrderScreen />
    </Prefetched>
  );
}
