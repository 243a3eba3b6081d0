import { readRoute } from "@/app/_door/routes";
import { listOrders } from "@/lib/services/orders/list-orders";
import { OrdersQuery } from "@/lib/stock/views/orders";

export const GET = readRoute(OrdersQuery, listOrders);
