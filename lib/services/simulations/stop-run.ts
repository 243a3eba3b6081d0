import { z } from "zod";
import type { Caller } from "../../engine/types";
import { requestStop } from "../../simulator/runs";
import type { Result } from "../../stock/results";
import type { Context } from "../context";

export const StopRun = z.strictObject({ id: z.int() });

export async function stopRun({ db }: Context, { shop }: Caller, { id }: z.output<typeof StopRun>): Promise<Result> {
  return (await requestStop(db, shop.id, id)) ? { ok: true } : { ok: false, code: "not_found" };
}
