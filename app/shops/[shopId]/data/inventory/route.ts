import { readRoute } from "@/app/_door/routes";
import { ReadInventory, readInventory } from "@/lib/services/inventory/read-inventory";

export const GET = readRoute(ReadInventory, readInventory);
