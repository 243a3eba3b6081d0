import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { ReorderScreen } from "@/components/reorder/reorder-screen";

export const generateMetadata = titled("reorder.title");

export default shopPage((query) => ({ screen: <ReorderScreen />, reads: [prefetch("reorder", query)] }));
