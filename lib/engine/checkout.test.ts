import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../test/context";
import { codeOf, linesOf, openTrader, times, untilAnswered } from "../../test/trader";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
  context.engine.startWorker();
});
afterAll(() => context.close());

const twoShops = async (first, second) => [await openTrader(context, first), await openTrader(context, second)];
const levels = (shops) => Promise.all(shops.map((shop) => shop.level("A")));
const cart = (id, shops, quantity) => ({
  id,
  holdSeconds: 900,
  actor: "key:platform",
  parts: shops.map(({ shop }) => ({ shop, lines: linesOf({ A: quantity }) })),
});

/** A loaded machine can miss the half-second deadline, and an aborted id is spent. */
async function confirmedCart(shops, quantity) {
  for (;;) {
    const request = cart(crypto.randomUUID(), shops, quantity);
    const result = await untilAnswered(() => context.engine.checkout(request));
    if (codeOf(result) !== "checkout_aborted") return { request, result };
    await expect.poll(async () => (await levels(shops)).every((level) => /^(\d+)\/\1$/.test(level))).toBe(true);
  }
}

const atHome = async (sql) => (await context.home.$client.query(sql))[0];

it("holds every part, once, and lets each be paid", async () => {
  const shops = await twoShops({ A: 2 }, { A: 5 });
  const { request, result } = await confirmedCart(shops, 2);
  expect(await context.engine.checkout(request)).toEqual({ ...result, replayed: true });
  expect(codeOf(await context.engine.checkout(cart(request.id, shops, 1)))).toBe("id_reused");
  expect(await levels(shops)).toEqual(["2/0", "5/3"]);
  expect(codeOf(await shops[1].pay(result.orders[1].id))).toBe("ok");
});

it("writes nothing for a cart that is sold out", async () => {
  const shops = await twoShops({ A: 5 }, { A: 1 });
  expect(await context.engine.checkout(cart("sold-out", shops, 2))).toMatchObject({
    code: "insufficient_stock",
    lines: [{ shopId: `${shops[1].shop.id}`, sku: "A", available: 1 }],
  });
  expect(await shops[0].ledger()).toHaveLength(1);
  expect(await atHome("SELECT * FROM checkouts WHERE id = 'sold-out'")).toEqual([]);
});

it("rolls back the carts that lose a race", async () => {
  const shops = await twoShops({ A: 100 }, { A: 3 });
  // On a loaded machine all may miss their deadline, so they race until one has won.
  let [confirmed, lost] = [0, 0];
  for (let round = 0; confirmed === 0; round++) {
    const results = await times(10, (n) =>
      untilAnswered(() => context.engine.checkout(cart(`race-${round}-${n}`, shops, 1))),
    );
    confirmed = results.filter((result) => result.ok).length;
    lost = results.filter((result) => ["insufficient_stock", "checkout_aborted"].includes(codeOf(result))).length;
    await expect.poll(() => levels(shops)).toEqual([`100/${100 - confirmed}`, `3/${3 - confirmed}`]);
  }
  expect([confirmed <= 3, confirmed + lost]).toEqual([true, 10]);
  expect((await shops[0].ledger()).filter(({ kind }) => kind === "cancel").length).toBeGreaterThan(0);
});

it("aborts for good when a part misses the deadline", async () => {
  const shops = await twoShops({ A: 5 }, { A: 5 });
  const blocker = await shops[1].site().db.$client.getConnection();
  await blocker.query("BEGIN");
  await blocker.query("SELECT * FROM checkpoints WHERE shard = ? FOR UPDATE", [shops[1].shop.shard]);
  expect(codeOf(await context.engine.checkout(cart("slow", shops, 1)))).toBe("checkout_aborted");
  await blocker.query("ROLLBACK");
  blocker.release();

  await expect.poll(() => levels(shops)).toEqual(["5/5", "5/5"]);
  expect(codeOf(await context.engine.checkout(cart("slow", shops, 1)))).toBe("checkout_aborted");
});

it("has the worker roll back a checkout whose coordinator could not record the outcome", async () => {
  const shops = await twoShops({ A: 5 }, { A: 5 });
  const coordinator = await openTestContext(context.databases);
  await atHome(`CREATE TRIGGER only_the_worker BEFORE INSERT ON checkouts FOR EACH ROW
    IF NEW.fingerprint <> '' THEN SIGNAL SQLSTATE '45000'; END IF`);
  expect(codeOf(await coordinator.engine.checkout(cart("orphan", shops, 2)))).toBe("unavailable");
  await coordinator.close();
  // On a loaded machine the coordinator may have given up before its part was in MySQL.
  await expect.poll(async () => (await shops[0].ledger()).length).toBeGreaterThan(1);
  await shops[0].wipe();

  const kinds = async () => (await shops[0].ledger()).map(({ kind, actor }) => `${kind} ${actor}`).slice(1);
  await expect.poll(kinds).toEqual(["reserve key:platform", "cancel system"]);
  await expect.poll(() => levels(shops)).toEqual(["5/5", "5/5"]);
  await atHome("DROP TRIGGER only_the_worker");
  expect(codeOf(await context.engine.checkout(cart("orphan", shops, 2)))).toBe("checkout_aborted");
});
