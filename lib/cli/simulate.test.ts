import { execa } from "execa";
import { afterAll, describe, expect, it } from "vitest";
import { openTestContext } from "../../test/context";
import { environmentOf } from "../../test/databases";
import { parseResult, runStockade } from "../../test/stockade";
import { simulationRuns, trialOrders } from "../db/schema/simulations";
import { SIMULATION_SHARD } from "../stock/installation/shards";

const context = await openTestContext();
afterAll(() => context.close());
const env = { ...environmentOf(context.databases), REDIS_URL: context.redisUrl };
const simulate = (line) => runStockade(env, ["simulate", ...line.split(" ")]);

describe("stockade simulate", () => {
  it("prints one strategy's result as JSON", async () => {
    const result = parseResult(await simulate("--strategy row-lock --stock 50 --buyers 10 --attempts 10 --json"));
    expect(result).toMatchObject({ strategy: "row-lock", accepted: 50, refused: 50, oversold: 0, unsold: 0 });
    expect(result).toMatchObject({ redisStock: null, mysqlStock: 0, pauseMs: 0 });
    expect(result.perSecond).toBeGreaterThan(0);
    expect(result.p99Ms).toBeGreaterThanOrEqual(result.p50Ms);
  });

  it("prints a table of several, with the pause and the reasons", async () => {
    // Every buyer has checked before the first one's pause ends.
    const { stdout } = await simulate("--strategy redis-check-then-decr,engine --stock 4 --attempts 1");
    expect(stdout).toMatch(/redis-check-then-decr │ +10 │ +0 │ +6 │.* 100 │\n/);
    expect(stdout).toContain("redis-check-then-decr: Sold 6 units more than it had. Several buyers passed the check");
    expect(stdout).toContain("engine: Sold exactly 4 units");
  });

  it.each([
    ["--strategy magic", "Must be all, or any of unguarded-sql"],
    ["--buyers 1.5", "Must be a whole number from 1 to 1000"],
    ["--buyers 1000 --attempts 1000", "Buyers times tries must be at most 200000"],
  ])("refuses %s", async (line, message) => {
    expect(await simulate(line)).toMatchObject({ exitCode: 1, stdout: "", stderr: expect.stringContaining(message) });
  });

  it("is cleared up by a server after a kill -9", async () => {
    const endless = "simulate --strategy redis-decr --stock 99999 --attempts 9999 --seconds 120".split(" ");
    const command = execa(process.execPath, ["bin/stockade.mjs", ...endless], { env, reject: false });
    await expect.poll(() => context.placement.dbOf(SIMULATION_SHARD).$count(trialOrders)).toBeGreaterThan(0);
    command.kill("SIGKILL");
    await command;

    context.simulator.watch();
    await expect.poll(async () => (await context.home.select().from(simulationRuns)).at(-1).status).toBe("interrupted");
    expect(await context.placement.dbOf(SIMULATION_SHARD).$count(trialOrders)).toBe(0);
    expect(await context.redis.keys(`${context.engine.keyPrefix}{trial}*`)).toEqual([]);
  });
});
