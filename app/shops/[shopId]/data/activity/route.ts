import { readRoute } from "@/app/_door/routes";
import { readActivity } from "@/lib/services/read-activity";
import { ActivityQuery } from "@/lib/stock/activity";

export const GET = readRoute(ActivityQuery, readActivity);
