import { z } from "zod";
import { readRoute } from "@/app/_door/routes";
import { readSync } from "@/lib/services/sync/read-sync";

export const GET = readRoute(z.object({}), readSync);
