import { setTimeout as sleep } from "node:timers/promises";
import { openEnginePool, withConnection } from "../db/driver/plain-mysql";
import { installation } from "../db/schema/installation";
import { itemsOf } from "../stock/commands";
import type { AuditReport } from "../stock/installation/audit";
import { type DeliveryResult, type OrderResult, type Result, type SkusResult, UNAVAILABLE } from "../stock/results";
import { randomId } from "../util/ids";
import { Checkouts, type Submit } from "./checkout";
import { readBacklog } from "./commit/backlog";
import { readLiveSkus } from "./decide/live";
import { SaleRefusals } from "./decide/sale-refusals";
import { Failures } from "./failures";
import { checkHealth, refuseEviction } from "./health";
import { Keyspace } from "./protocol/keyspace";
import * as operations from "./protocol/operations";
import { deliveryResult, locationsResult, orderResult, saleResult, skusResult } from "./protocol/replies";
import { defineScripts } from "./protocol/scripts";
import type { OperationBody } from "./protocol/wire";
import { auditShop, repairShop } from "./recover/audit";
import { WAIT_MS } from "./shard";
import { Shards } from "./shards";
import { clearSimulations, dropSimulationKeys } from "./simulations";
import type { Caller, Engine, EngineCounters, EngineOptions, ShopRef } from "./types";
import { Worker } from "./worker/worker";

type Typed = { sku: string }[] | undefined;

/** Needs a migrated database and a connected Redis. */
export async function createEngine({ databaseUrl, db, redis, luaFolder, log }: EngineOptions): Promise<Engine> {
  await refuseEviction(redis, log);
  defineScripts(redis, luaFolder);
  await db
    .insert(installation)
    .values({ singleton: 1, id: randomId() })
    .onDuplicateKeyUpdate({ set: { singleton: 1 } });
  const counters: EngineCounters = {
    orders: 0,
    scriptCalls: 0,
    lookUps: 0,
    flushes: 0,
    flushedOperations: 0,
    flushMs: 0,
    rebuilds: 0,
    unavailable: 0,
    inFlight: 0,
  };
  const pool = openEnginePool(databaseUrl);
  const keyspace = new Keyspace();
  await withConnection(pool, (connection) => keyspace.refresh(connection));
  const failures = new Failures(log);
  const stores = { redis, keyspace, pool, counters, failures, log };
  const shards = new Shards(stores);
  const submit: Submit = ({ shop, actor }, operation, waitMs) =>
    shards.get(shop.shard).decider.admission.submit(Object.assign(operation, { shop: `${shop.id}`, actor }), waitMs);
  const checkouts = new Checkouts(db, submit, failures);
  const saleRefusals = new SaleRefusals(db, failures);
  let worker: Worker | undefined;

  const onCodes =
    (kind: "archive_skus" | "restore_skus") =>
    async (caller: Caller, codes: string[]): Promise<SkusResult> => {
      const typed = codes.map((sku) => ({ sku }));
      return skusResult(await submit(caller, operations.archiveOrRestore(kind, codes)), typed);
    };

  async function onOrder(
    caller: Caller,
    orderId: string,
    operation: OperationBody,
    typed?: Typed,
  ): Promise<OrderResult> {
    let reply = await submit(caller, operation);
    if (reply.code === "unsettled" && (await checkouts.settleIfDecided(caller, reply.checkout))) {
      reply = await submit(caller, operation);
    }
    return orderResult(reply, orderId, typed);
  }

  async function onDelivery(
    caller: Caller,
    id: string,
    operation: OperationBody,
    typed?: Typed,
  ): Promise<DeliveryResult> {
    return deliveryResult(await submit(caller, operation), id, typed);
  }

  async function examine(shop: ShopRef, work: () => Promise<AuditReport>): Promise<Result<AuditReport>> {
    const report = work().catch((error: Error) => {
      if (error.name !== "AbortError") failures.add("audit", error, { shop: shop.id });
      return undefined;
    });
    return resultOf(await report);
  }

  return {
    get keyPrefix() {
      return keyspace.prefix;
    },
    counters,
    failures,

    turnsAway: (shop) => shards.get(shop.shard).decider.admission.turnsAway(),

    createSkus: async (caller, command) => skusResult(await submit(caller, operations.createSkus(command)), []),
    archiveSkus: onCodes("archive_skus"),
    restoreSkus: onCodes("restore_skus"),
    async changeStock(caller, command) {
      const namesLocations = command.changes.some(({ location }) => location);
      return skusResult(await submit(caller, operations.changeStock(command)), command.changes, namesLocations);
    },
    moveStock: async (caller, command) =>
      skusResult(await submit(caller, operations.moveStock(command)), command.lines, true),

    async placeOrder(caller, command) {
      counters.orders += 1;
      const result = orderResult(await submit(caller, operations.reserve(command)), command.id, command.lines);
      if (result.ok) return result;
      const sale = "sale" in result ? result.sale : result.code === "insufficient_stock" && command.sale;
      if (sale) saleRefusals.add(caller.shop.id, sale);
      return result;
    },
    payOrder: (caller, orderId, expectedVersion) => onOrder(caller, orderId, { kind: "pay", orderId, expectedVersion }),
    amendOrder: (caller, orderId, amendment) =>
      onOrder(caller, orderId, operations.amend(orderId, amendment), amendment.lines),
    cancelOrder: (caller, orderId, part) =>
      onOrder(caller, orderId, part ? operations.cancelPart(orderId, part) : { kind: "cancel", orderId }, part?.lines),
    shipOrder: (caller, orderId, shipment) =>
      onOrder(caller, orderId, operations.ship(orderId, shipment), shipment.lines),
    returnOrder: (caller, orderId, part) => onOrder(caller, orderId, operations.takeBack(orderId, part), part.lines),
    checkout(request) {
      counters.orders += 1;
      return checkouts.run(request);
    },

    createSale: async (caller, command) =>
      saleResult(await submit(caller, operations.createSale(command)), command.id, itemsOf(command)),
    endSale: async (caller, saleId) => saleResult(await submit(caller, { kind: "end_sale", saleId }), saleId),

    createLocation: async (caller, command) =>
      locationsResult(await submit(caller, operations.createLocation(command))),
    editLocation: async (caller, id, command) =>
      locationsResult(await submit(caller, { kind: "edit_location", id, ...command })),
    deleteLocation: async (caller, id) => locationsResult(await submit(caller, { kind: "delete_location", id })),

    sendDelivery: (caller, command) => onDelivery(caller, command.id, operations.sendDelivery(command), command.lines),
    receiveDelivery: (caller, id, receipt) =>
      onDelivery(caller, id, operations.receiveDelivery(id, receipt), receipt.lines),
    closeDelivery: (caller, deliveryId, { missing }) =>
      onDelivery(caller, deliveryId, { kind: "close_delivery", deliveryId, missing }),

    async readSkus(shop, keys, waitMs = WAIT_MS) {
      return resultOf(await readLiveSkus(shards.get(shop.shard), shop.id, keys, waitMs));
    },
    backlog: async (shop) => resultOf(await failures.within("read", WAIT_MS, readBacklog(stores, shop))),
    catchUp: async (shop) =>
      resultOf((await failures.within("read", WAIT_MS, shards.get(shop.shard).flusher.next())) && {}),
    health: () => checkHealth({ redis, keyPrefix: keyspace.prefix, pool, log }),
    audit: (shop, pause) => examine(shop, () => auditShop(shards.get(shop.shard), shop.id, pause)),
    repair: (caller) => examine(caller.shop, () => repairShop(shards.get(caller.shop.shard), caller)),

    dropSimulationKeys: () => dropSimulationKeys(shards),
    clearSimulations: () => clearSimulations(shards),

    startWorker() {
      worker ??= new Worker(shards, checkouts);
    },
    async close() {
      await worker?.stop();
      while (counters.inFlight > 0) await sleep(10);
      await failures.within("close", WAIT_MS, Promise.all([shards.idFilters.stop(), saleRefusals.save()]));
      await failures.within("close", WAIT_MS, pool.end());
    },
  };
}

function resultOf<Value extends object>(value: Value | undefined): Result<Value> {
  return value ? { ok: true, ...value } : UNAVAILABLE;
}
