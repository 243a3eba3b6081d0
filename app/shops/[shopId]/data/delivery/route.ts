import { readRoute } from "@/app/_door/routes";
import { OfDelivery, readDeliveryView } from "@/lib/services/deliveries/read-screens";

export const GET = readRoute(OfDelivery, readDeliveryView);
