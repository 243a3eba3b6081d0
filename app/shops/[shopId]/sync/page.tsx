import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { SyncScreen } from "@/components/sync/sync-screen";

export const generateMetadata = titled("sync.title");

export default shopPage(() => ({ screen: <SyncScreen />, reads: [prefetch("sync", {})] }));
