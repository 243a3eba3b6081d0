import { readRoute } from "@/app/_door/routes";
import { readShipment } from "@/lib/services/orders/read-order";
import { OfShipmentId } from "@/lib/stock/views/orders";

export const GET = readRoute(OfShipmentId, readShipment);
