import { readRoute } from "@/app/_door/routes";
import { ChoicesQuery, findSaleChoices } from "@/lib/services/sales/find-choices";

export const GET = readRoute(ChoicesQuery, findSaleChoices);
