import { afterAll, beforeAll, expect, it } from "vitest";
import { LOOK_UP_SENT, SCRIPT_RAN } from "../../test/chaos/moments";
import { Wiretap } from "../../test/chaos/wiretap";
import { openTestContext, type TestContext } from "../../test/context";
import { type RedisNode, startRedisNode } from "../../test/redis-topologies";
import { tapDatabases } from "../../test/second-server";
import { codeOf, openTrader, tally, times, traderFor, untilAnswered } from "../../test/trader";

const wiretap = new Wiretap();
let redis: RedisNode;
let direct: TestContext;
let tapped: TestContext;
beforeAll(async () => {
  redis = await startRedisNode();
  direct = await openTestContext({ redisUrl: redis.url });
  tapped = await openTestContext({
    ...(await tapDatabases(wiretap, direct.databases)),
    redisUrl: await wiretap.proxyRedis(0, redis.url, [redis.port]),
  });
});
afterAll(async () => {
  await Promise.all([direct.close(), tapped.close()]);
  wiretap.close();
  await redis.close();
});

it("does not take a stale Redis's sold out for an order whose first reply was lost", async () => {
  const shop = await openTrader(direct, { A: 0, B: 0 });
  const restoreSoldOut = await shop.snapshot();
  await shop.change([{ sku: "A", by: 1 }]);
  const catching = wiretap.catch(SCRIPT_RAN);
  const answer = untilAnswered(() => traderFor(tapped, shop.caller).place("o", { A: 1 }));
  const caught = await catching;
  await shop.change([{ sku: "B", by: 1 }]);
  expect(await shop.status("o")).toBe("held");

  await restoreSoldOut();
  caught.cut();
  expect(codeOf(await answer)).toBe("replayed");
});

it("does not refuse an applied id on a look-up that was made before a rebuild", async () => {
  const shop = await openTrader(direct, { A: 10 });
  const count = [{ sku: "A", actual: 7, expectedActual: 10 }];
  const catching = wiretap.catch(LOOK_UP_SENT);
  const answer = untilAnswered(() => traderFor(tapped, shop.caller).change(count, "count"));
  const caught = await catching;
  expect(codeOf(await shop.change(count, "count"))).toBe("ok");

  await shop.wipe();
  expect(await shop.level("A")).toBe("7/7");
  caught.release();
  expect(codeOf(await answer)).toBe("replayed");
});

it("leaves a connection for the flush, however many audits are asked for", async () => {
  const shop = await openTrader(direct, { A: 10 });
  await shop.wipe();
  expect((await times(40, () => shop.problems())).flat()).toEqual([]);
});

it("keeps no look-ups for callers who have given up on a silent MySQL", async () => {
  const shop = traderFor(tapped, (await openTrader(direct, { A: 10 })).caller);
  const catching = wiretap.catch(LOOK_UP_SENT);
  const first = shop.change([{ sku: "A", by: 1 }]);
  const caught = await catching;
  const answers = await Promise.all([first, times(4_000, (n) => shop.pay(`o${n}`))]);
  expect(tally(answers.flat())).toEqual({ unavailable: 4_001 });

  const before = tapped.engine.counters.lookUps;
  caught.release();
  await untilAnswered(() => shop.pay("next"));
  expect(tapped.engine.counters.lookUps - before).toBe(1);
});
