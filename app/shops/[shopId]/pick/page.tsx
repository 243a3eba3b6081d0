import { shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { PickingScreen } from "@/components/picking/picking-screen";

export const generateMetadata = titled("picking.title");

export default shopPage(() => ({ screen: <PickingScreen /> }));
