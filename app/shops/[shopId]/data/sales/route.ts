import { readRoute } from "@/app/_door/routes";
import { listSales } from "@/lib/services/sales/list-sales";
import { SalesQuery } from "@/lib/stock/views/sales";

export const GET = readRoute(SalesQuery, listSales);
