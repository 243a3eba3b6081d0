import { readRoute } from "@/app/_door/routes";
import { readOrderStory } from "@/lib/services/orders/read-order-story";
import { OfOrder } from "@/lib/stock/views/orders";

export const GET = readRoute(OfOrder, readOrderStory);
