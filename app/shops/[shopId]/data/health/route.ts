import { z } from "zod";
import { readRoute } from "@/app/_door/routes";

export const GET = readRoute(z.object({}), async ({ engine }, { role }) => ({
  ok: true,
  role,
  ...(await engine.health()),
}));
