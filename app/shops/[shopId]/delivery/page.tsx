import type { ReactNode } from "react";
import { Prefetched } from "@/app/_door/prefetched";
import { pageQuery } from "@/app/_door/query";
import { requireSeller, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { DeliveryScreen } from "@/components/deliveries/delivery-screen";
import { DraftScreen } from "@/components/deliveries/draft-screen";
import { OfDelivery, readDeliveryView, readDraftView } from "@/lib/services/deliveries/read-screens";
import { OfDraft } from "@/lib/stock/commands/drafts";

export const generateMetadata = titled("deliveries.delivery");

export default async function DeliveryPage(props: ShopPageProps): Promise<ReactNode> {
  const { shopId } = await props.params;
  await requireSeller(shopId);
  const { id = "", draft: draftId, kind } = await pageQuery(props);
  return draftId ? (
    <Prefetched shopId={shopId} name="draft" params={{ draftId }} schema={OfDraft} service={readDraftView}>
      <DraftScreen key={draftId} draftId={draftId} startsAsTransfer={kind === "transfer"} />
    </Prefetched>
  ) : (
    <Prefetched shopId={shopId} name="delivery" params={{ id }} schema={OfDelivery} service={readDeliveryView}>
      <DeliveryScreen key={id} id={id} />
    </Prefetched>
  );
}
