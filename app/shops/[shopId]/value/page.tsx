import { shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { ValueScreen } from "@/components/value/value-screen";

export const generateMetadata = titled("value.title");

/** Nothing is read ahead: a large shop's report takes seconds, and the page need not wait for it. */
export default shopPage(() => ({ screen: <ValueScreen /> }));
