import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { readInventoryTotals } from "@/lib/services/inventory/read-inventory";

export const GET = readRoute(z.object({}), readInventoryTotals);
