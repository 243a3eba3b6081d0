import { setTimeout as sleep } from "node:timers/promises";

/** False where `until` cut the wait short. */
export function waited(ms: number, until: AbortSignal): Promise<boolean> {
  return sleep(ms, true, { signal: until }).catch(() => false);
}

/** Waits and works in turn, until the signal aborts or the work fails. */
export async function repeat(everyMs: number, until: AbortSignal, work: () => Promise<unknown>): Promise<void> {
  while (await waited(everyMs, until)) await work();
}
