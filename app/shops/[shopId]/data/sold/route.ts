import { readRoute } from "@/app/_door/routes";
import { listSold, SoldQuery } from "@/lib/services/overview/list-sold";

export const GET = readRoute(SoldQuery, listSold);
