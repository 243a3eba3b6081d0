import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { DeliveryScreen } from "@/components/deliveries/delivery-screen";
import { DraftScreen } from "@/components/deliveries/draft-screen";

export const generateMetadata = titled("deliveries.delivery");

export default shopPage(({ id = "", draft: draftId, kind }) =>
  draftId
    ? {
        screen: <DraftScreen key={draftId} draftId={draftId} startsAsTransfer={kind === "transfer"} />,
        reads: [prefetch("draft", { draftId })],
      }
    : { screen: <DeliveryScreen key={id} id={id} />, reads: [prefetch("delivery", { id })] },
);
