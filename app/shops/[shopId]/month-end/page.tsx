import { shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { MonthEndScreen } from "@/components/value/month-end-screen";

export const generateMetadata = titled("value.monthEnd.title");

/** Nothing is read ahead: the period is in the viewer's time zone. */
export default shopPage(() => ({ screen: <MonthEndScreen /> }));
