import { DrizzleQueryError } from "drizzle-orm";
import { SiteFault } from "../db/placement/site";
import { type Result, UNAVAILABLE } from "../stock/results";
import type { Context } from "./context";

const DEADLINE_MS = 5_000;
/** In an outage every request fails alike. */
const LOG_GAP_MS = 10_000;
let quietUntil = 0;

/** For work that queries MySQL directly: a store that fails or hangs becomes `unavailable`, as it does in the engine. */
export async function orUnavailable<Value>(
  context: Context,
  work: () => Promise<Result<Value>>,
  deadlineMs = DEADLINE_MS,
): Promise<Result<Value>> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<Result<Value>>((resolve) => {
    timer = setTimeout(resolve, deadlineMs, UNAVAILABLE);
  });
  try {
    return await Promise.race([work(), deadline]);
  } catch (error) {
    if (!(error instanceof DrizzleQueryError || error instanceof SiteFault)) throw error;
    if (performance.now() >= quietUntil) {
      quietUntil = performance.now() + LOG_GAP_MS;
      context.log.warn({ cause: String(error.cause ?? error) }, "A MySQL query failed");
    }
    return UNAVAILABLE;
  } finally {
    clearTimeout(timer);
  }
}
