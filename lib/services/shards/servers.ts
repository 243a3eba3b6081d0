// A server that cannot use a database would turn away the orders of every shop that is moved there.
import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../context";

const ANNOUNCE_EVERY_MS = 500;
/** Long enough for a busy server to find a new database, and to say so. */
const LISTEN_MS = 1_500;

/** The set has each list of databases that some server has given, so it stays small however many come and go. */
function keyOf({ engine }: Context): string {
  return `${engine.keyPrefix}databases`;
}

export async function announceDatabases(context: Context, stop: AbortSignal): Promise<void> {
  while (!stop.aborted) {
    const usable = context.placement.sites.filter(({ fault, isSilent }) => !fault && !isSilent);
    // The health check reports a Redis that is away.
    await context.redis.sadd(keyOf(context), usable.map(({ name }) => name).join()).catch(() => {});
    await sleep(ANNOUNCE_EVERY_MS, undefined, { ref: false });
  }
}

/** A list that lacks the database is deleted. If it keeps coming back, its server is running. */
export async function doesServerLack(context: Context, database: string): Promise<boolean> {
  for (let round = 0; round < 3; round += 1) {
    if (round > 0) await sleep(LISTEN_MS);
    const lists = await context.redis.smembers(keyOf(context));
    const lacking = lists.filter((list) => !list.split(",").includes(database));
    if (lacking.length === 0) return false;
    await context.redis.srem(keyOf(context), lacking);
  }
  return true;
}
