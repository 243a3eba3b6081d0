import { shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { SoldScreen } from "@/components/overview/sold-screen";

export const generateMetadata = titled("overview.sold.title");

/** Not prefetched: only the browser knows where the viewer's days begin. */
export default shopPage(() => ({ screen: <SoldScreen /> }));
