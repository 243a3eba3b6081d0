// The same 50 shops twice: on two MySQL servers with the home database on a third, and all in one database.
import { setTimeout as sleep } from "node:timers/promises";
import type { ShopRef } from "../../lib/engine/types";
import type { Databases } from "../../lib/runtime/further-databases";
import { SHARD_COUNT } from "../../lib/stock/installation/shards";
import { parseResult, runStockade } from "../../test/stockade";
import type { ThrowawayStore } from "../../test/throwaway-stores";
import { served } from "../orders/over-http";
import {
  addMysql,
  audit,
  cpuMicroseconds,
  HOT_SKU,
  keyOf,
  PLENTY,
  type Rig,
  serve,
  settingsOf,
  statementsOf,
  stockShop,
  withContext,
} from "../orders/rig";
import { asFigures, type Contender, type Findings, ratioOf, sum, takeTurns } from "../orders/turns";

const IDLE_SECONDS = 10;
/** Until the servers have done what follows a start. */
const SETTLE_MS = 5_000;
const HALVES = { east: "0-24", west: "25-49" };

interface Installation {
  databases: Databases;
  shops: ShopRef[];
  apiKeys: string[];
}

/** Over all of a contender's turns. */
interface Use {
  seconds: number;
  homeStatements: number;
  /** By the name of a process. */
  cpu: Record<string, number>;
}

function openShops(rig: Rig, databases: Databases): Promise<Installation> {
  return withContext(rig, databases, async (context) => {
    const shops: ShopRef[] = [];
    while (shops.length < SHARD_COUNT) shops.push(await stockShop(context, [HOT_SKU], PLENTY));
    return { databases, shops, apiKeys: await Promise.all(shops.map((shop) => keyOf(context, shop))) };
  });
}

/** The first of `mysqls` has the home database. */
async function enter(
  rig: Rig,
  name: string,
  { databases, apiKeys }: Installation,
  mysqls: Record<string, ThrowawayStore>,
): Promise<Contender & { use: Use }> {
  const server = await serve(rig, databases, ["--api-only"]);
  const contender = served(name, { apiKey: apiKeys.join(), status: 201 }, [server]);
  const [home] = Object.values(mysqls) as [ThrowawayStore];
  const processes = Object.entries({ Node: server, Redis: rig.redis, ...mysqls });
  const use: Use = { seconds: 0, homeStatements: 0, cpu: {} };
  async function tally(sign: 1 | -1): Promise<void> {
    use.homeStatements += sign * (await statementsOf(home));
    use.seconds += (sign * performance.now()) / 1000;
    for (const [each, { pid }] of processes) use.cpu[each] = (use.cpu[each] ?? 0) + sign * cpuMicroseconds(pid);
  }
  return {
    ...contender,
    use,
    mysqlPids: Object.values(mysqls).map(({ pid }) => pid),
    run: (seconds) =>
      tally(-1)
        .then(() => contender.run(seconds))
        .finally(() => tally(1)),
  };
}

function sharesOf({ name, use: { cpu } }: Contender & { use: Use }): Record<string, number> {
  const total = sum(Object.values(cpu));
  return Object.fromEntries(
    Object.entries(cpu).map(([each, time]) => [`${name}: % of the CPU in ${each}`, (100 * time) / total]),
  );
}

export async function spread(rig: Rig): Promise<Findings> {
  const [home, east, west] = await Promise.all([addMysql(rig), addMysql(rig), addMysql(rig)]);
  const onTwo = await openShops(rig, { databaseUrl: home.url, furtherDatabases: { east: east.url, west: west.url } });
  const onOne = await openShops(rig, { databaseUrl: rig.mysql.url });
  const env = settingsOf(rig, onTwo.databases);
  for (const [to, shards] of Object.entries(HALVES)) {
    parseResult(await runStockade(env, ["shard", "move", "--to", to, "--shard", shards, "--json"]));
  }
  // Together, since the one that started last would have an edge.
  const field = await Promise.all([
    enter(rig, "two servers", onTwo, { "the home MySQL": home, "MySQL east": east, "MySQL west": west }),
    enter(rig, "one server", onOne, { MySQL: rig.mysql }),
  ]);

  await sleep(SETTLE_MS);
  const beforeIdle = await statementsOf(home);
  await sleep(IDLE_SECONDS * 1000);
  const whenIdle = ((await statementsOf(home)) - beforeIdle) / IDLE_SECONDS;

  const standings = await takeTurns(rig, field);
  const [[two, one], [{ use }]] = [standings, field];
  await withContext(rig, onTwo.databases, (context) => audit(context, onTwo.shops, two.answers));
  await withContext(rig, onOne.databases, (context) => audit(context, onOne.shops, one.answers));
  const figures = asFigures({
    "rate ÷ one server's": ratioOf(two, one),
    "home's statements a second, idle": whenIdle,
    "home's statements a second, under load": use.homeStatements / use.seconds,
    "home's statements per 1,000 orders": (1000 * use.homeStatements) / two.answers,
    ...Object.assign({}, ...field.map(sharesOf)),
  });
  return { standings, figures };
}
