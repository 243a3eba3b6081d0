import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { listSuppliers } from "@/lib/services/deliveries/suppliers";

export const GET = readRoute(z.object({}), listSuppliers);
