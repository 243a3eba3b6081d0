import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { OverviewScreen } from "@/components/overview/overview-screen";

export const generateMetadata = titled("overview.title");

export default shopPage(() => ({ screen: <OverviewScreen />, reads: [prefetch("overview", {})] }));
