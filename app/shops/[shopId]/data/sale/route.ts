import { readRoute } from "@/app/_door/routes";
import { watchSale } from "@/lib/services/sales/watch-sale";
import { OfSale } from "@/lib/stock/views/sales";

export const GET = readRoute(OfSale, watchSale);
