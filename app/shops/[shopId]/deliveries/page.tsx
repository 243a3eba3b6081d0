import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { pageQuery } from "@/app/_door/query";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { DeliveriesScreen } from "@/components/deliveries/deliveries-screen";
import { DeliveriesQuery, readDeliveryList } from "@/lib/services/deliveries/read-screens";

export const generateMetadata = titled("deliveries.title");

export default async function DeliveriesPage(props: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await props.params;
  await requireSeller(shopId);
  const { status, sku, cursor } = await pageQuery(props);
  return (
    <Prefetched
      shopId={shopId}
      name="deliveries"
      params={{ status, sku, cursor }}
      schema={DeliveriesQuery}
      service={readDeliveryList}
    >
      <DeliveriesScreen />
    </Prefetched>
  );
}
