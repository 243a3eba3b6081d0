import { readRoute } from "@/app/_door/routes";
import { OfSku, readFlashSale } from "@/lib/services/simulations/read-flash-sale";

export const GET = readRoute(OfSku, readFlashSale);
