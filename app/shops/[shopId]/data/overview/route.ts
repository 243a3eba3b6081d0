import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { readOverview } from "@/lib/services/overview/read-overview";

export const GET = readRoute(z.object({}), readOverview);
