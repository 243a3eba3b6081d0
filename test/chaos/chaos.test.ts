import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { startThrowawayMysql, type ThrowawayStore } from "../throwaway-stores";
import { select } from "./books";
import { Clients } from "./clients";
import { FAULTS } from "./faults";
import { install, type Topology } from "./installation";
import { checkAtRest, type Plan, runChaos, saveFailure, stockShops } from "./run";
import { orderRequest } from "./trade";

const RUN_TIMEOUT_MS = 600_000;

let mysql: ThrowawayStore;
let second: ThrowawayStore;
beforeAll(async () => {
  [mysql, second] = await Promise.all([startThrowawayMysql(), startThrowawayMysql()]);
});
afterAll(() => Promise.all([mysql.close(), second.close()]));

function planOf(topology: Topology, names: RegExp, rest: Partial<Plan> = {}): Plan {
  const faults = FAULTS.filter(({ name, on }) => on.includes(topology) && names.test(name));
  const west = topology === "two-mysql" ? second : undefined;
  return { seed: "short", mysql, west, topology, faults, minFaults: 1, minOperations: 300 * faults.length, ...rest };
}

it.each([
  [
    "standalone",
    /Redis (wiped|restored|full|reply|forgets)|MySQL|COMMIT|killed in mid-(flush|rebuild)|paused in mid-flush/,
    12,
  ],
  ["sentinel", /failover, primary paused/, 1],
  ["cluster", /failover, primary killed|slot/, 2],
  ["two-mysql", /(killed|old) in mid-move/, 5],
] as const)("keeps its promises through faults: %s", { timeout: RUN_TIMEOUT_MS }, async (topology, names, count) => {
  const plan = planOf(topology, names);
  const outcome = await runChaos(plan);
  if (outcome.violations.length > 0) throw new Error(await saveFailure(plan, outcome));
  expect(outcome.faults).toHaveLength(count);
  // Only the longest run is sure to meet them all.
  if (topology === "standalone")
    expect(Object.keys(outcome.ledgerRows)).toEqual(expect.arrayContaining(["ship in a bundle", "fill"]));
});

// No crowd: on an engine that loses writes its requests can go unanswered, and a stuck run is never checked.
it("catches an engine that answers before the flush", { timeout: RUN_TIMEOUT_MS }, async () => {
  const bug = "answers before the flush";
  const site = await install({ mysqlUrl: mysql.url, topology: "standalone", serverCount: 1, bug });
  onTestFinished(site.close);
  const clients = new Clients(site);
  const order = () => orderRequest(site.shops[0].shopId, [{ sku: "PLENTY", quantity: 1 }]);
  const lost = async () => (await checkAtRest(site, clients)).filter(({ rule }) => rule === "lost");
  await stockShops(site, clients);
  await clients.send(clients.record(order()), [0]);
  await expect.poll(lost).toEqual([]);

  // Nothing can be committed from before the answer until both Redis and the server have forgotten the order.
  const doomed = order();
  await select(mysql.url, "SET GLOBAL read_only = ON");
  try {
    expect(await clients.send(clients.record(doomed), [0])).toBe(true);
    await site.servers[0].stop("SIGKILL");
    await site.redis.nodes[0].call("FLUSHALL");
  } finally {
    await select(mysql.url, "SET GLOBAL read_only = OFF");
  }
  await site.restart(0);
  expect(await lost()).toEqual([{ rule: "lost", detail: expect.stringContaining(doomed.orderId) }]);
});

it("catches an engine that applies a retry twice", { timeout: RUN_TIMEOUT_MS }, async () => {
  const rest = { bug: "applies a retry twice", minFaults: 3, minOperations: 1_500 } as const;
  const { violations } = await runChaos(planOf("standalone", /Redis reply lost/, rest));
  expect(violations).toContainEqual(expect.objectContaining({ rule: "applied twice" }));
});

it("catches a move that lets the old owner commit", { timeout: RUN_TIMEOUT_MS }, async () => {
  const bug = "lets the old owner commit";
  const { violations } = await runChaos(planOf("two-mysql", /Maps kept old/, { bug, moves: 1, minOperations: 0 }));
  expect(violations.map((violation) => violation.rule)).toEqual(expect.arrayContaining(["lost", "in two databases"]));
});
