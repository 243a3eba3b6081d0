import { setTimeout as sleep } from "node:timers/promises";

/** False if the condition has not held within `waitMs`. */
export async function eventually(condition: () => Promise<unknown>, waitMs = 90_000): Promise<boolean> {
  const deadlineMs = Date.now() + waitMs;
  while (!(await condition())) {
    if (Date.now() > deadlineMs) return false;
    await sleep(50);
  }
  return true;
}
