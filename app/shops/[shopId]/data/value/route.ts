import { readRoute } from "@/app/_door/routes";
import { readValuation, ValuationQuery } from "@/lib/services/value/read-valuation";

export const GET = readRoute(ValuationQuery, readValuation);
