import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { ActivityScreen } from "@/components/activity/activity-screen";

export const generateMetadata = titled("activity.title");

export default shopPage((query) => ({ screen: <ActivityScreen />, reads: [prefetch("activity", query)] }));
