import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { pageQuery } from "@/app/_door/query";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { ReorderScreen } from "@/components/reorder/reorder-screen";
import { ReorderQuery, readReorder } from "@/lib/services/reorder/read-reorder";

export const generateMetadata = titled("reorder.title");

export default async function ReorderPage(props: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await props.params;
  await requireSeller(shopId);
  return (
    <Prefetched
      shopId={shopId}
      name="reorder"
      params={await pageQuery(props)}
      schema={ReorderQuery}
      service={readReorder}
    >
      <ReorderScreen />
    </Prefetched>
  );
}
