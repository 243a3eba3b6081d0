import { afterAll, beforeAll, expect, it } from "vitest";
import { startThrowawayMysql, type ThrowawayStore } from "../throwaway-stores";
import { FAULTS } from "./faults";
import type { Topology } from "./installation";
import { type Plan, runChaos, saveFailure } from "./run";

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
});

it.each([
  ["answers before the flush", /wiped/, "lost"],
  ["applies a retry twice", /Redis reply lost/, "applied twice"],
] as const)("catches an engine that %s", { timeout: RUN_TIMEOUT_MS }, async (bug, names, rule) => {
  const { violations } = await runChaos(planOf("standalone", names, { bug, minFaults: 3, minOperations: 1_500 }));
  expect(violations.map((violation) => violation.rule)).toContain(rule);
});

it("catches a move that lets the old owner commit", { timeout: RUN_TIMEOUT_MS }, async () => {
  const bug = "lets the old owner commit";
  const { violations } = await runChaos(planOf("two-mysql", /Maps kept old/, { bug, moves: 1, minOperations: 0 }));
  expect(violations.map((violation) => violation.rule)).toEqual(expect.arrayContaining(["lost", "in two databases"]));
});
