import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { SuppliersScreen } from "@/components/reorder/suppliers-screen";

export const generateMetadata = titled("reorder.suppliers.title");

export default shopPage(() => ({ screen: <SuppliersScreen />, reads: [prefetch("suppliers", {})] }));
