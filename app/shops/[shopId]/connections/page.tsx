import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { ConnectionsScreen } from "@/components/connections/connections-screen";

export const generateMetadata = titled("connections.title");

export default shopPage(() => ({ screen: <ConnectionsScreen />, reads: [prefetch("webhooks", {})] }));
