import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { readAudit } from "@/lib/services/sync/read-audit";

export const GET = readRoute(z.object({}), readAudit);
