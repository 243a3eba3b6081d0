import { z } from "zod";
import { readRoute } from "@/app/_door/routes";

export const GET = readRoute(z.object({}), async ({ engine }) => ({ ok: true, ...(await engine.health()) }));
