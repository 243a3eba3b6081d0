import { readRoute } from "@/app/_door/routes";
import { listOrders } from "@/lib/services/list-orders";
import { OrdersQuery } from "@/lib/stock/order-views";

export const GET = readRoute(OrdersQuery, listOrders);
