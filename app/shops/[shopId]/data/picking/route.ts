import { readRoute } from "@/app/_door/routes";
import { readPicking } from "@/lib/services/orders/read-picking";
import { OfOrders } from "@/lib/stock/views/orders";

export const POST = readRoute(OfOrders, readPicking);
