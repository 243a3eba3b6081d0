import { readRoute } from "@/app/_door/routes";
import { listSales } from "@/lib/services/list-sales";
import { SalesQuery } from "@/lib/stock/sale-views";

export const GET = readRoute(SalesQuery, listSales);
