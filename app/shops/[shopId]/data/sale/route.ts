import { readRoute } from "@/app/_door/routes";
import { watchSale } from "@/lib/services/watch-sale";
import { OfSale } from "@/lib/stock/sale-views";

export const GET = readRoute(OfSale, watchSale);
