import { cookies } from "next/headers";
import { prefetch, shopPage } from "@/app/_server/shop-page";
import { titled } from "@/app/_server/title";
import { InventoryScreen } from "@/components/inventory/inventory-screen";
import { HIDDEN_COLUMNS_COOKIE, parseFilter } from "@/lib/stock/views/inventory";

export const generateMetadata = titled("inventory.title");

export default shopPage(async (query) => {
  const filter = parseFilter(query);
  return {
    screen: <InventoryScreen hiddenColumns={(await cookies()).get(HIDDEN_COLUMNS_COOKIE)?.value ?? ""} />,
    reads: [prefetch("inventory", filter), prefetch("inventory-totals", { location: filter.location })],
  };
});
