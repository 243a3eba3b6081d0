import { readRoute } from "@/app/_door/routes";
import { listPace, PaceQuery } from "@/lib/services/overview/read-sold";

export const GET = readRoute(PaceQuery, listPace);
