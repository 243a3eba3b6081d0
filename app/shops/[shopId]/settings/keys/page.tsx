import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { KeysScreen } from "@/components/keys/keys-screen";

export const generateMetadata = titled("keys.title");

export default shopPage(() => ({ screen: <KeysScreen />, reads: [prefetch("keys", {})] }));
