import { expect, it, onTestFinished } from "vitest";
import { openTestContext } from "../../../test/context";
import type { Databases } from "../../../test/databases";
import { createSplitDatabases } from "../../../test/databases";
import { openShards } from "../../../test/second-server";
import { numbered } from "../../../test/spread";
import { startThrowawayMysql } from "../../../test/throwaway-stores";
import { codeOf, linesOf, openNeighbour, openTrader, untilAnswered } from "../../../test/trader";
import { PlaceOrder } from "../../stock/commands";
import { reserve } from "../protocol/operations";

const STOCK = Object.fromEntries(numbered("S", 1_000).map((code) => [code, 1]));

async function open(databases?: Databases) {
  const context = await openTestContext(databases);
  onTestFinished(context.close);
  const shop = await openTrader(context, STOCK);
  return { context, shop, neighbour: await openNeighbour(context, shop, { A: 5 }) };
}

/** With an error that says nothing against the data, as a lost connection does. */
function failOrder({ query }, id: string) {
  return query(`CREATE TRIGGER fails BEFORE INSERT ON orders FOR EACH ROW
    IF NEW.id = '${id}' THEN SIGNAL SQLSTATE 'HY000' SET MYSQL_ERRNO = 1105; END IF`);
}

it("gives up a step that is too large for this MySQL, tells its caller, and serves the shard again", async () => {
  const mysql = await startThrowawayMysql();
  onTestFinished(mysql.close);
  const { context, shop, neighbour } = await open(await createSplitDatabases(mysql.url));
  await shop.query("SET GLOBAL max_binlog_cache_size = 32768, binlog_cache_size = 4096");
  // The limit holds for new connections.
  const second = await openTestContext(context.databases);
  onTestFinished(second.close);
  const place = ({ caller }, id, units) =>
    second.engine.placeOrder(caller, PlaceOrder.parse({ id, lines: linesOf(units) }));

  // After one flush, the next is sent without reading first.
  await place(neighbour, "first", { A: 1 });
  expect(codeOf(await untilAnswered(() => place(shop, "large", STOCK)))).toBe("write_rejected");
  const both = [
    untilAnswered(() => place(shop, "again", STOCK)),
    untilAnswered(() => place(neighbour, "small", { A: 1 })),
  ];
  expect(await Promise.all(both)).toMatchObject([{ code: "write_rejected" }, { ok: true }]);
  expect([await shop.level("S1000"), await neighbour.level("A"), await shop.rebuildCauses()]).toEqual([
    "1/1",
    "5/3",
    ["write_given_up", "write_given_up"],
  ]);
  expect([await shop.problems(), await neighbour.problems()]).toEqual([[], []]);
});

it("tells the retry of a large step that was given up after its caller had stopped waiting", async () => {
  const { context, shop } = await open();
  await failOrder(shop, "large");
  const shards = await openShards(context);
  onTestFinished(() => shards.idFilters.stop());
  const { decider, flusher } = shards.get(shop.shop.shard);
  const submit = (id, waitMs?) => {
    const order = reserve(PlaceOrder.parse({ id, lines: linesOf(STOCK) }));
    return decider.admission.submit({ ...order, shop: `${shop.shop.id}`, actor: "cli" }, waitMs);
  };
  await flusher.next();

  // The lock keeps the flush waiting until the caller has gone.
  const lock = await shop.site().db.$client.getConnection();
  onTestFinished(() => lock.destroy());
  await lock.beginTransaction();
  await lock.query("SELECT 1 FROM checkpoints FOR UPDATE");
  expect(await submit("large", 3_000)).toEqual({ code: "unavailable" });
  await lock.commit();
  await expect.poll(async () => (await flusher.next())?.rejected).toBeTruthy();
  expect(await submit("large")).toEqual({ code: "write_rejected" });
  expect([(await submit("other")).code, await shop.rebuildCauses()]).toEqual(["applied", ["write_given_up"]]);
});

it("gives up a small step that keeps failing without blaming it, and serves the shard again", async () => {
  const { shop, neighbour } = await open();
  await failOrder(shop, "stuck");
  expect(codeOf(await shop.place("stuck", { S1000: 1 }))).toBe("unavailable");
  expect((await untilAnswered(() => neighbour.place("after", { A: 1 }))).ok).toBe(true);
  expect(new Set(await shop.rebuildCauses())).toEqual(new Set(["write_given_up"]));

  await shop.query("DROP TRIGGER fails");
  expect((await untilAnswered(() => shop.place("stuck", { S1000: 1 }))).ok).toBe(true);
  expect([await shop.level("S1000"), await neighbour.level("A"), await shop.problems()]).toEqual(["1/0", "5/4", []]);
});
