import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { createSplitDatabases } from "../../../test/databases";
import { createShopBeside } from "../../../test/shops";
import { startThrowawayMysql, startThrowawayRedis, type ThrowawayStore } from "../../../test/throwaway-stores";
import { codeOf, openTrader, tally, times, traderFor, untilAnswered } from "../../../test/trader";

// A server waits for its only database, but not for one of several.
describe.each([
  ["one database", (databaseUrl) => ({ databaseUrl })],
  ["several databases", createSplitDatabases],
])("with %s", (_, databasesOn) => {
  let mysql: ThrowawayStore;
  let redis: ThrowawayStore;
  let context: TestContext;
  beforeAll(async () => {
    [mysql, redis] = await Promise.all([startThrowawayMysql(), startThrowawayRedis()]);
    context = await openTestContext({ ...(await databasesOn(mysql.url)), redisUrl: redis.url });
  });
  afterAll(async () => {
    await context.close();
    await Promise.all([mysql.close(), redis.close()]);
  });

  /** One of several databases counts as away until the next look at it. */
  async function startMysql() {
    await mysql.start();
    await expect.poll(() => context.placement.sites.some(({ isSilent }) => isSilent)).toBe(false);
  }

  /** A shop's id filters are read behind its first order. */
  async function untilFiltered(shop) {
    const lookUpsOfOne = async () => {
      const before = context.engine.counters.lookUps;
      await shop.place(crypto.randomUUID(), { "NO-SUCH-SKU": 1 });
      return context.engine.counters.lookUps - before;
    };
    await expect.poll(lookUpsOfOne).toBe(0);
  }

  it("loses no answered order to a FLUSHALL in mid-sale", async () => {
    const shop = await openTrader(context, { A: 600 });
    const sold = [];
    let next = 0;
    await times(50, async () => {
      while (next < 1_000) {
        const id = `o${next++}`;
        if (next === 200 || next === 450) await context.redis.flushall();
        if ((await untilAnswered(() => shop.place(id, { A: 1 }))).ok) sold.push(id);
      }
    });

    const stored = await shop.query("SELECT id FROM orders WHERE shop_id = ?", [shop.shop.id]);
    expect(stored.map(({ id }) => `${id}`).sort()).toEqual(sold.sort());
    expect(sold).toHaveLength(600);
    expect(await shop.level("A")).toBe("600/0");
    expect(await shop.rebuildCauses()).toContain("keys_missing");
    expect(await shop.problems()).toEqual([]);
  });

  it("refuses buyers of a sold-out SKU without a MySQL statement", async () => {
    const shop = await openTrader(context, { A: 1 });
    await shop.place("first", { A: 1 });
    await untilFiltered(shop);
    const statements = async () => Number((await shop.query("SHOW GLOBAL STATUS LIKE 'Questions'"))[0].Value);
    // The regular look at who owns each shard would count too.
    const finishLook = context.placement.refresh.bind(context.placement);
    const looks = vi.spyOn(context.placement, "refresh").mockResolvedValue();
    onTestFinished(() => looks.mockRestore());
    await finishLook();
    const before = await statements();
    expect(tally(await times(500, (n) => shop.place(`o${n}`, { A: 1 })))).toEqual({ insufficient_stock: 500 });
    // The one is the question itself.
    expect((await statements()) - before).toBe(1);
  });

  it("answers unavailable while MySQL is down, and applies each retry once when it is back", async () => {
    const shop = await openTrader(context, { A: 10, B: 2, GONE: 0 });
    await shop.place("earlier", { B: 2 });
    await untilFiltered(shop);
    await mysql.kill();
    const answers = await Promise.all([
      shop.place("o", { A: 1 }),
      shop.cancel("earlier"),
      shop.place("x", { GONE: 1 }),
    ]);
    expect(answers.map(codeOf)).toEqual(["unavailable", "unavailable", "insufficient_stock"]);
    expect(await context.engine.health()).toEqual({ mysqlMs: null, redisMs: expect.any(Number), cause: "mysql_away" });

    await startMysql();
    expect((await untilAnswered(() => shop.place("o", { A: 1 }))).ok).toBe(true);
    expect((await untilAnswered(() => shop.cancel("earlier"))).ok).toBe(true);
    expect([await shop.level("A"), await shop.level("B")]).toEqual(["10/9", "2/2"]);
    expect(await shop.problems()).toEqual([]);
  });

  it("lets no new order take stock once MySQL is known to be away", async () => {
    const shop = await openTrader(context, { A: 10 });
    await shop.place("earlier", { A: 1 });
    await untilFiltered(shop);
    await mysql.kill();
    expect(codeOf(await shop.cancel("earlier"))).toBe("unavailable");
    const waiting = shop.place("o", { A: 1 });
    // Its script call is behind the order's, or the same one.
    await shop.place("too-many", { A: 11 });
    expect(await context.redis.hexists(shop.key("recent"), shop.field("order:o"))).toBe(0);
    await startMysql();
    await waiting;
  });

  it("still says sold out while more shards than there are turns wait for MySQL", async () => {
    const stuck = [];
    const soldOut = await openTrader(context, { GONE: 0 });
    // Each database has turns of its own.
    while (stuck.length < 20) stuck.push(traderFor(context, await createShopBeside(context, soldOut.shop)));
    for (const shop of stuck) await shop.create({ A: 1 });
    await untilFiltered(soldOut);
    await mysql.kill();
    let givenUp = 0;
    const waiting = stuck.map((shop) => shop.place("o", { A: 1 }).finally(() => (givenUp += 1)));
    expect([codeOf(await soldOut.place("o", { GONE: 1 })), givenUp]).toEqual(["insufficient_stock", 0]);
    await startMysql();
    await Promise.all(waiting);
  });

  it("stops the log from growing while MySQL is down", async () => {
    const shop = await openTrader(context, { A: 1_200 });
    await times(1_200, (n) => untilAnswered(() => shop.place(`o${n}`, { A: 1 })));
    await mysql.kill();
    // A cancellation needs no look-up. Each is let through to Redis alone, so each asks for an entry of its own.
    const answers = [];
    for (let n = 0; n < 1_200; n++) {
      answers.push(shop.cancel(`o${n}`));
      for (let trip = 0; trip < 3; trip++) await context.redis.ping();
    }
    expect(tally(await Promise.all(answers))).toEqual({ unavailable: 1_200 });
    expect(await context.redis.xlen(shop.key("log"))).toBe(1_001);

    await startMysql();
    await times(1_200, (n) => untilAnswered(() => shop.cancel(`o${n}`)));
    expect(await shop.level("A")).toBe("1200/1200");
    expect(await shop.problems()).toEqual([]);
  });

  it("waits for a Redis that is restarting", async () => {
    const shop = await openTrader(context, { A: 10 });
    await redis.kill();
    const waiting = untilAnswered(() => shop.place("o", { A: 4 }));
    await redis.start();
    expect((await waiting).ok).toBe(true);
    expect(await shop.level("A")).toBe("10/6");
  });

  it("does not call a full Redis healthy", async () => {
    await context.redis.config("SET", "maxmemory", "1");
    const health = await context.engine.health();
    await context.redis.config("SET", "maxmemory", "0");
    expect(health).toMatchObject({ redisMs: null });
  });

  it("keeps quotes as text on a MySQL that is set to ignore backslashes", async () => {
    await context.home.$client.query("SET GLOBAL sql_mode = 'NO_BACKSLASH_ESCAPES'");
    const server = await openTestContext({ ...context.databases, redisUrl: redis.url });
    const text = "it's \\ fine";
    const shop = await openTrader(server, { [text]: 3 });
    expect(await shop.level(text)).toBe("3/3");
    await server.close();
    await context.home.$client.query("SET GLOBAL sql_mode = DEFAULT");
  });

  it("flushes more than MySQL takes in one packet", async () => {
    await context.home.$client.query("SET GLOBAL max_allowed_packet = 16 * 1024 * 1024");
    const server = await openTestContext({ ...context.databases, redisUrl: redis.url });
    const codes = Array.from({ length: 1_000 }, (_, n) => `SKU-${n}`);
    const shop = await openTrader(server, Object.fromEntries(codes.map((code) => [code, 0])));
    const blocker = await context.placement.siteOf(shop.shop.shard).db.$client.getConnection();
    await blocker.query("BEGIN");
    await blocker.query("SELECT * FROM checkpoints WHERE shard = ? FOR UPDATE", [shop.shop.shard]);
    // Each of the 12,000 ledger rows repeats the note's 1,500 bytes.
    const changes = codes.map((sku) => ({ sku, by: 1 }));
    const answers = times(12, (n) => untilAnswered(() => shop.change(changes, `${n}`, { note: "货".repeat(500) })));
    await expect.poll(() => context.redis.hlen(shop.key("recent"))).toBeGreaterThan(13);
    await blocker.query("ROLLBACK");
    blocker.release();

    await answers;
    expect([await shop.level("SKU-999"), await shop.problems()]).toEqual(["12/12", []]);
    await server.close();
  });

  it("refuses to start on a Redis that evicts", async () => {
    await context.redis.config("SET", "maxmemory-policy", "allkeys-lru");
    await expect(openTestContext({ ...context.databases, redisUrl: redis.url })).rejects.toThrow(/noeviction/);
    await context.redis.config("SET", "maxmemory-policy", "noeviction");
  });
});
