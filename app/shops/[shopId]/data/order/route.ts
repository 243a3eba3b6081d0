import { readRoute } from "@/app/_door/routes";
import { readOrderStory } from "@/lib/services/read-order-story";
import { OfOrder } from "@/lib/stock/order-views";

export const GET = readRoute(OfOrder, readOrderStory);
