import { z } from "zod";
import { requestStop } from "../../simulator/runs";
import type { Result } from "../../stock/results";
import { defineWrite } from "../use-case";

export const StopRun = z.strictObject({ id: z.int() });

export const stopRun = defineWrite(
  { input: StopRun, role: "staff" },
  async ({ db }, { shop }, { id }): Promise<Result> =>
    (await requestStop(db, shop.id, id)) ? { ok: true } : { ok: false, code: "not_found" },
);
