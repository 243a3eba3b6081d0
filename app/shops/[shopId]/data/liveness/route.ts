import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { viewLiveness } from "@/lib/services/live/liveness";

export const GET = readRoute(z.object({}), viewLiveness);
