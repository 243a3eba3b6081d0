import { z } from "zod";
import { findLatestRun, findRun, listRuns, requestStop } from "../../simulator/runs";
import type { Result } from "../../stock/results";
import type { RunsView } from "../../stock/simulation";
import { defineRead, defineWrite } from "../use-case";

export const RunsQuery = z.object({ run: z.coerce.number().int().optional().catch(0) });

/** The shop's runs, with one in full: the one asked for, or else the latest comparison. */
export const readRuns = defineRead(
  { input: RunsQuery, role: "viewer" },
  async ({ home }, { shop }, query): Promise<Result<RunsView>> => {
    const run = await (query.run === undefined ? findLatestRun(home, shop.id) : findRun(home, shop.id, query.run));
    return { ok: true, run: run ?? null, runs: await listRuns(home, shop.id) };
  },
);

export const StopRun = z.strictObject({ id: z.int() });

export const stopRun = defineWrite(
  { input: StopRun, role: "staff" },
  async ({ home }, { shop }, { id }): Promise<Result> =>
    (await requestStop(home, shop.id, id)) ? { ok: true } : { ok: false, code: "not_found" },
);
