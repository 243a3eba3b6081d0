import { z } from "zod";
import { findLatestRun, findRun, listRuns } from "../../simulator/runs";
import type { Result } from "../../stock/results";
import type { RunsView } from "../../stock/simulation";
import { defineRead } from "../use-case";

export const RunsQuery = z.object({ run: z.coerce.number().int().optional().catch(0) });

/** The shop's runs, with one in full: the one asked for, or else the latest comparison. */
export const readRuns = defineRead(
  { input: RunsQuery, role: "viewer" },
  async ({ db }, { shop }, query): Promise<Result<RunsView>> => {
    const run = await (query.run === undefined ? findLatestRun(db, shop.id) : findRun(db, shop.id, query.run));
    return { ok: true, run: run ?? null, runs: await listRuns(db, shop.id) };
  },
);
