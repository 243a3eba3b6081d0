import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { findScanned } from "@/lib/services/catalogue/find-scanned";

export const GET = readRoute(z.object({ text: z.string() }), findScanned);
