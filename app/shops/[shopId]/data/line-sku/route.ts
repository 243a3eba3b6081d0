import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { findLineSku } from "@/lib/services/deliveries/sku-facts";

export const GET = readRoute(z.object({ text: z.string().min(1).max(1_000) }), findLineSku);
