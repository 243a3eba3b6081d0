import { readRoute } from "@/app/_door/routes";
import { DeliveriesQuery, readDeliveryList } from "@/lib/services/deliveries/read-screens";

export const GET = readRoute(DeliveriesQuery, readDeliveryList);
