import { expect, it } from "vitest";
import { describeCause } from "./simulation-words";

it.each([
  [{ verdict: "miscounted", refused: 50, redisStock: -9, mysqlStock: 0 }, "strategies.redis-decr.why"],
  [{ verdict: "miscounted", refused: 0, redisStock: 903, mysqlStock: 900, wiped: true }, "cause.wipeMissedOrders"],
  [{ verdict: "miscounted", refused: 0, redisStock: 3, mysqlStock: 9 }, "cause.unexpected"],
  [{ verdict: "exact" }, "cause.lucky"],
  [{ verdict: "stopped" }, "cause.stopped"],
])("explains redis-decr's %j by what happened", (outcome, key) => {
  expect(describeCause(String, { strategy: "redis-decr", ...outcome })).toBe(key);
});
