import { readRoute } from "@/app/_door/routes";
import { ReadAisleSkus, readAisleSkus } from "@/lib/services/aisles/read-aisle";

export const POST = readRoute(ReadAisleSkus, readAisleSkus);
