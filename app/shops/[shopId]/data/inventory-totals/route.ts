import { readRoute } from "@/app/_door/routes";
import { InventoryQuery } from "@/lib/services/inventory/filter";
import { readInventoryTotals } from "@/lib/services/inventory/read-inventory";

export const GET = readRoute(InventoryQuery, readInventoryTotals);
