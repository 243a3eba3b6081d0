import { readRoute } from "@/app/_door/routes";
import { ReorderQuery, readReorder } from "@/lib/services/reorder/read-reorder";

export const GET = readRoute(ReorderQuery, readReorder);
