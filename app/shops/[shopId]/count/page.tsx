import { shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { CountScreen } from "@/components/count/count-screen";

export const generateMetadata = titled("count.title");

export default shopPage(() => ({ role: "staff", screen: <CountScreen /> }));
