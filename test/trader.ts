import { expect } from "vitest";
import { KEY_NAMES, type KeyName, shardKey } from "../lib/engine/protocol/keys";
import type { Caller } from "../lib/engine/types";
import { correctReceipt } from "../lib/services/deliveries/receipts";
import { undoReturn, undoShipment } from "../lib/services/undo/order-steps";
import { undoChange } from "../lib/services/undo/undo-change";
import { Amendment, ChangeStock, CreateLocation, MoveStock, PlaceOrder, Return, Shipment } from "../lib/stock/commands";
import { DefineSku } from "../lib/stock/commands/catalogue";
import { Correction, DeliveryAmendment, Receipt, SendDelivery } from "../lib/stock/commands/deliveries";
import { CreateSale, EditSale } from "../lib/stock/commands/sales";
import { skuKey } from "../lib/stock/records/sku";
import { newProductId } from "../lib/util/ids";
import { createTestShop, type TestContext } from "./context";
import { insertNeighbour } from "./shops";

export const linesOf = (units: Record<string, number>) =>
  Object.entries(units).map(([sku, quantity]) => ({ sku, quantity }));

export const codeOf = (result) => (result.ok ? (result.replayed ? "replayed" : "ok") : result.code);

export function tally(results): Record<string, number> {
  const counts = {};
  for (const result of results) counts[codeOf(result)] = (counts[codeOf(result)] ?? 0) + 1;
  return counts;
}

export const times = <Value>(count: number, make: (index: number) => Promise<Value>) =>
  Promise.all(Array.from({ length: count }, (_, index) => make(index)));

/** A new shop with the given stock, driven straight through the engine. */
export async function openTrader(context: TestContext, stock: Record<string, number>) {
  const trader = traderFor(context, await createTestShop(context));
  expect(await trader.create(stock)).toMatchObject({ ok: true });
  return trader;
}

/** Another shop on the same shard. */
export async function openNeighbour(context: TestContext, { caller }, stock: Record<string, number>) {
  const neighbour = traderFor(context, { ...caller, shop: await insertNeighbour(context, caller.shop) });
  expect(await neighbour.create(stock)).toMatchObject({ ok: true });
  return neighbour;
}

export function traderFor(context: TestContext, caller: Caller) {
  const { engine, placement, redis } = context;
  const site = () => placement.siteOf(caller.shop.shard);
  const query = async (sql: string, values: unknown[] = []) => (await site().db.$client.query(sql, values))[0];
  const key = (name: KeyName) => shardKey(engine.keyPrefixOf(caller.shop), caller.shop.shard, name);
  const part = (id: string, units: Record<string, number>) => ({ id, lines: linesOf(units) });
  const row = async (sku: string) =>
    (await query("SELECT * FROM skus WHERE shop_id = ? AND sku_key = ?", [caller.shop.id, skuKey(sku)]))[0];
  // Spares a test the second that the engine leaves between rebuilds.
  const allowRebuild = () => query("UPDATE checkpoints SET rebuilt_at_ms = 0 WHERE shard = ?", [caller.shop.shard]);

  return {
    caller,
    shop: caller.shop,
    site,
    query,
    key,
    allowRebuild,
    row,
    field: (id: string) => `${caller.shop.id}:${id}`,

    create(stock: Record<string, number>) {
      const product = { productId: newProductId(), productName: "Product", name: "" };
      const skus = Object.entries(stock).map(([code, actual]) => ({ code, actual, ...product }));
      return engine.createSkus(caller, { skus });
    },
    change: (changes, id: string = crypto.randomUUID(), rest = {}) =>
      engine.changeStock(caller, ChangeStock.parse({ id, changes, ...rest })),
    place: (id: string, units: Record<string, number>, rest = {}) =>
      engine.placeOrder(caller, PlaceOrder.parse({ id, lines: linesOf(units), ...rest })),
    pay: (id: string) => engine.payOrder(caller, id),
    cancel: (id: string) => engine.cancelOrder(caller, id),
    cancelPart: (id: string, partId: string, units) => engine.cancelOrder(caller, id, part(partId, units)),
    amend: (id: string, partId: string, units?, rest = {}) =>
      engine.amendOrder(caller, id, Amendment.parse({ id: partId, lines: units && linesOf(units), ...rest })),
    ship: (id: string, partId: string, units?, rest = {}) =>
      engine.shipOrder(caller, id, Shipment.parse({ id: partId, lines: units && linesOf(units), ...rest })),
    takeBack: (id: string, partId: string, units, rest = {}) =>
      engine.returnOrder(caller, id, Return.parse({ ...part(partId, units), ...rest })),
    addLocation: (id: string, sells = true) =>
      engine.createLocation(caller, CreateLocation.parse({ id, name: id, sells })),
    move: (id: string, from: string, to: string, units) =>
      engine.moveStock(caller, MoveStock.parse({ ...part(id, units), from, to })),
    send: (id: string, units, rest) => engine.sendDelivery(caller, SendDelivery.parse({ ...part(id, units), ...rest })),
    receive: (id: string, partId: string, units?, rest = {}) =>
      engine.receiveDelivery(caller, id, Receipt.parse({ id: partId, lines: units && linesOf(units), ...rest })),
    amendDelivery: (id: string, partId: string, units) =>
      engine.amendDelivery(caller, id, DeliveryAmendment.parse(part(partId, units))),
    correct: (deliveryId: string, receiptId: string, id: string, units) =>
      correctReceipt(context, caller, { deliveryId, receiptId, correction: Correction.parse(part(id, units)) }),
    undoShipment: (orderId: string, shipmentId: string) => undoShipment(context, caller, { orderId, shipmentId }),
    undoReturn: (orderId: string, returnId: string) => undoReturn(context, caller, { orderId, returnId }),
    /** Undoes the stock change, or else the move, that had this id. */
    async undo(what: "change" | "move", id: string) {
      const kinds = what === "move" ? ["move"] : ["set", "adjust"];
      const [first] = await query("SELECT step_seq FROM ledger WHERE shop_id = ? AND reference = ? AND kind IN (?)", [
        caller.shop.id,
        id,
        kinds,
      ]);
      return undoChange(context, caller, { step: `${first?.step_seq}` });
    },
    closeDelivery: (id: string, missing?) => engine.closeDelivery(caller, id, { missing }),
    rename: (sku: string, code?: string, aliases?: string[]) => engine.nameSku(caller, { sku, code, aliases }),
    bundle: (code: string, units: Record<string, number> | null) =>
      engine.defineSku(caller, DefineSku.parse({ code, parts: units && linesOf(units) })),
    takePreorders: (code: string, limit: number | "incoming" | null, expectedAt?: string) =>
      engine.defineSku(caller, DefineSku.parse({ code, preorder: limit === null ? null : { limit, expectedAt } })),
    /** Does at once what the worker does with units that have come for waiting orders. */
    fill: () => engine.fillWaiting(caller.shop),
    editSale: (id: string, edit) => engine.editSale(caller, id, EditSale.parse(edit)),
    schedule: (terms) =>
      engine.createSale(
        caller,
        CreateSale.parse({ startsAt: "2020-01-01T00:00:00Z", endsAt: "2100-01-01T00:00:00Z", ...terms }),
      ),

    /** "actual/available" where the stores agree; otherwise both, so that any comparison fails and shows them. */
    async level(sku: string): Promise<string> {
      const stored = await row(sku);
      const live = (await engine.readSkus(caller.shop, [skuKey(sku)], 60_000)).skus.get(skuKey(sku));
      const [inMysql, inRedis] = [stored, live].map((each) => `${each?.actual}/${each?.available}`);
      return inMysql === inRedis ? inMysql : `MySQL ${inMysql}, Redis ${inRedis}`;
    },
    async status(id: string): Promise<string | undefined> {
      return (await query("SELECT status FROM orders WHERE shop_id = ? AND id = ?", [caller.shop.id, id]))[0]?.status;
    },
    async ledger() {
      const rows = await query("SELECT * FROM ledger WHERE shop_id = ? ORDER BY seq", [caller.shop.id]);
      const asText = ([name, value]) => [name, Buffer.isBuffer(value) ? value.toString() : value];
      return rows.map((each) => Object.fromEntries(Object.entries(each).map(asText)));
    },
    async rebuildCauses(): Promise<string[]> {
      const rows = await query("SELECT cause FROM rebuilds WHERE shard = ? ORDER BY at_ms", [caller.shop.shard]);
      return rows.map(({ cause }) => cause).filter((cause) => cause !== "first_load");
    },
    async problems() {
      const report = await engine.audit(caller.shop);
      return report.ok ? report.problems : report;
    },

    /** Has Redis forget every order and the like, as it does in time. MySQL must have them all. */
    async forget(): Promise<void> {
      for (let generation = 0; generation < 2; generation++) {
        const [{ log_position, token }] = await query("SELECT * FROM checkpoints WHERE shard = ?", [caller.shop.shard]);
        await redis.stockade_tend(...KEY_NAMES.map(key), log_position, `${token}`, 0);
      }
    },
    /** Moves a hold's end into the past, in both stores. */
    async makeDue(id: string): Promise<void> {
      await query("UPDATE orders SET expires_at_ms = 1 WHERE shop_id = ? AND id = ? AND status = 'held'", [
        caller.shop.id,
        id,
      ]);
      const field = `${caller.shop.id}:order:${id}`;
      const overdue = `local text = redis.call("HGET", KEYS[1], ARGV[1])
        if text then redis.call("HSET", KEYS[1], ARGV[1], (string.gsub(text, '^(%["held",%d+,"[^"]*",%d+,)%d+', '%11'))) end`;
      for (const name of ["recent", "older"] as const) await redis.eval(overdue, 1, key(name), field);
    },
    async wipe(): Promise<void> {
      await allowRebuild();
      await redis.del(KEY_NAMES.map(key));
    },
    /** Gives a function that puts the shard's keys back as they are now. */
    async snapshot(): Promise<() => Promise<void>> {
      const dumps = await Promise.all(KEY_NAMES.map((name) => redis.dumpBuffer(key(name))));
      return async () => {
        await allowRebuild();
        const restore = redis.multi();
        for (const [index, name] of KEY_NAMES.entries()) restore.restore(key(name), 0, dumps[index], "REPLACE");
        await restore.exec();
      };
    },
  };
}

/** Retries as a storefront would, since a loaded machine can make any call `unavailable`. */
export async function untilAnswered<Value extends { ok: boolean }>(call: () => Promise<Value>): Promise<Value> {
  for (;;) {
    const result = await call();
    if (codeOf(result) !== "unavailable") return result;
  }
}
