import { readRoute } from "@/app/_door/routes";
import { readActivity } from "@/lib/services/history/read-activity";
import { ActivityQuery } from "@/lib/stock/views/activity";

export const GET = readRoute(ActivityQuery, readActivity);
