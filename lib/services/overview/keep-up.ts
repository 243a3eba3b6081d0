import type { Database } from "../../db/driver/database";
import { within } from "../../util/within";
import type { Context } from "../context";

/** Totals that were up to date this long ago are still fit to show. */
export const FRESH_MS = 60_000;

type RollUp = (db: Database, shopId: number) => Promise<void>;

const running = new WeakMap<Database, Map<RollUp, Map<number, Promise<boolean>>>>();

/** Starts a roll-up of the shop's ledger, or joins the one under way. It goes on after a wait that runs out. */
export async function keepUp({ db, log }: Context, shopId: number, rollUp: RollUp, waitMs: number): Promise<boolean> {
  const kinds = running.get(db) ?? new Map<RollUp, Map<number, Promise<boolean>>>();
  const jobs = kinds.get(rollUp) ?? new Map<number, Promise<boolean>>();
  running.set(db, kinds.set(rollUp, jobs));
  const job =
    jobs.get(shopId) ??
    rollUp(db, shopId)
      .then(
        () => true,
        (error: Error) => {
          log.warn({ cause: String(error.cause ?? error) }, "Sales could not be counted");
          return false;
        },
      )
      .finally(() => jobs.delete(shopId));
  jobs.set(shopId, job);
  return (await within(waitMs, job)) ?? false;
}
