import { setTimeout as sleep } from "node:timers/promises";
import type { Logger } from "pino";
import { type Pause, run, withConnection } from "../db/driver/plain-mysql";
import type { Placement } from "../db/placement/placement";
import { findBundlesOf } from "../db/queries/bundles";
import type * as Command from "../stock/commands";
import type { DefineSku } from "../stock/commands/catalogue";
import type { CloseDelivery, Correction, DeliveryAmendment, Receipt, SendDelivery } from "../stock/commands/deliveries";
import { type CreateSale, type EditSale, itemsOf } from "../stock/commands/sales";
import type { AuditReport } from "../stock/installation/audit";
import { HOME } from "../stock/installation/shards";
import { type DeliveryResult, type OrderResult, type Result, type SkusResult, UNAVAILABLE } from "../stock/results";
import { within } from "../util/within";
import { Checkouts, type Submit } from "./checkout";
import { readLiveSkus } from "./decide/live";
import { SaleRefusals } from "./decide/sale-refusals";
import { Failures } from "./failures";
import { checkHealth, refuseEviction } from "./health";
import { type MoveRequest, moveShards } from "./move/move-shards";
import { shardKey } from "./protocol/keys";
import type { LogEntry } from "./protocol/log";
import * as operations from "./protocol/operations";
import { deliveryResult, locationsResult, orderResult, refusalOf, saleResult, skusResult } from "./protocol/replies";
import { defineScripts } from "./protocol/scripts";
import type { OperationBody, QueueChange, Reply } from "./protocol/wire";
import { auditShop, repairShop } from "./recover/audit";
import { type Stores, WAIT_MS } from "./shard";
import { Shards } from "./shards";
import { clearSimulations, dropSimulationKeys } from "./simulations";
import type {
  Caller,
  CheckoutRequest,
  CreateSkus,
  EngineCounters,
  NameSku,
  OrderUndo,
  PricedChanges,
  ReceiptAsRead,
  RedisClient,
  ShopRef,
  StockUndo,
} from "./types";
import { Filling } from "./worker/filling";
import { Worker } from "./worker/worker";

/**
 * The one write path. Commands must have passed their schemas. No call rejects because a store is away: it waits up to
 * five seconds and then answers `unavailable`. Whatever is answered `ok` is in MySQL.
 */
export type Engine = Awaited<ReturnType<typeof createEngine>>;

interface EngineOptions {
  /** Started. The engine does not close it. */
  placement: Placement;
  /** Connected, with `REDIS_CLIENT_OPTIONS`. The engine does not close it. */
  redis: RedisClient;
  luaFolder: string;
  log: Logger;
}

interface Backlog {
  /** The shop's operations that are in Redis's log and not yet in MySQL. */
  waiting: number;
  oldestAgeMs: number | null;
}

/** A request's lines, so that a refusal can spell each SKU as the caller did. */
type Typed = { sku: string }[] | undefined;

const MAX_NAMED = 10;

export async function createEngine({ placement, redis, luaFolder, log }: EngineOptions) {
  await refuseEviction(redis, log);
  defineScripts(redis, luaFolder);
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
  const failures = new Failures(log);
  const shards = new Shards({ redis, placement, counters, failures, log });
  const home = shards.storesOf(placement.home);
  const learnKeyspace = ({ pool, keyspace }: Stores): Promise<boolean> =>
    withConnection(pool, (connection) => keyspace.refresh(connection));
  await learnKeyspace(home);
  // One that is away learns its own with its first flush.
  await Promise.allSettled(placement.named.slice(1).map((site) => learnKeyspace(shards.storesOf(site))));
  const submit: Submit = ({ shop, actor }, operation, waitMs) =>
    shards.get(shop.shard).decider.admission.submit(Object.assign(operation, { shop: `${shop.id}`, actor }), waitMs);
  const checkouts = new Checkouts(placement.home.db, submit, failures);
  const saleRefusals = new SaleRefusals(placement, failures);
  const filling = new Filling();
  let isClosing = false;
  let workers: Worker[] | undefined;

  /** Redis only counts the bundles that a part is in. */
  async function namingBundles({ shop }: Caller, reply: Reply): Promise<Reply> {
    const parts = "lines" in reply ? reply.lines.filter(({ code }) => code === "sku_is_part") : [];
    if (parts.length === 0) return reply;
    const keys = parts.slice(0, MAX_NAMED).map(({ key }) => key);
    const found = await failures.within("read", WAIT_MS, findBundlesOf(placement.siteOf(shop.shard).db, shop.id, keys));
    for (const part of parts)
      Object.assign(part, {
        bundles: found
          ?.get(part.key)
          ?.slice(0, MAX_NAMED)
          .map(({ code }) => code),
      });
    return reply;
  }

  const onCodes =
    (kind: "archive_skus" | "restore_skus") =>
    async (caller: Caller, codes: string[]): Promise<SkusResult> => {
      const typed = codes.map((sku) => ({ sku }));
      return skusResult(
        await namingBundles(caller, await submit(caller, operations.archiveOrRestore(kind, codes))),
        typed,
      );
    };

  /** Does now what the worker would. `unavailable` if it is not through in time, and then it goes on. */
  async function fillWaiting(shop: ShopRef, waitMs = WAIT_MS): Promise<Result> {
    const running = filling
      .run(shards.get(shop.shard), shop.id, () => !isClosing)
      .catch((error: unknown) => failures.add("worker", error, { job: `filling ${shop.id}` }));
    return (await within(waitMs, running)) ? { ok: true } : UNAVAILABLE;
  }

  async function onOrder(
    caller: Caller,
    orderId: string,
    operation: OperationBody,
    typed?: Typed,
  ): Promise<OrderResult> {
    let reply = await submit(caller, operation);
    if (reply.code === "unsettled" && (await checkouts.settleIfDecided(caller, reply.checkout))) {
      reply = await submit(caller, operation);
    } else if (reply.code === "order_waiting") {
      // Its units may have come a moment ago.
      reply = (await fillWaiting(caller.shop)).ok ? await submit(caller, operation) : { code: "unavailable" };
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
    /** Starts the Redis keys that belong to no shard. It changes if the home database moves, so do not keep it. */
    get keyPrefix() {
      return home.keyspace.prefix;
    },
    /** Likewise, for those of a shop's shard. */
    keyPrefixOf: ({ shard }: Pick<ShopRef, "shard">) => shards.get(shard).shard.keyspace.prefix,
    counters: counters as Readonly<EngineCounters>,
    failures,

    /** Whether a write would be refused for a full queue. Asking first spares an overloaded server the parsing. */
    turnsAway: (shop: ShopRef) => shards.get(shop.shard).decider.admission.turnsAway(),

    createSkus: async (caller: Caller, command: CreateSkus) =>
      skusResult(await submit(caller, operations.createSkus(command)), []),
    /** Finds an archived SKU too. It states the names, so sending it twice changes nothing more. */
    nameSku: async (caller: Caller, command: NameSku) =>
      skusResult(await submit(caller, operations.nameSku(command)), [command]),
    /** Likewise, for its parts and its terms for pre-orders. */
    defineSku: async (caller: Caller, command: DefineSku) =>
      skusResult(await namingBundles(caller, await submit(caller, operations.defineSku(command))), [
        { sku: command.code },
        ...(command.parts ?? []),
      ]),
    /** All or none, up to 1,000 codes. */
    archiveSkus: onCodes("archive_skus"),
    restoreSkus: onCodes("restore_skus"),
    async changeStock(caller: Caller, command: PricedChanges) {
      const namesLocations = command.changes.some(({ location }) => location);
      return skusResult(await submit(caller, operations.changeStock(command)), command.changes, namesLocations);
    },
    moveStock: async (caller: Caller, command: Command.MoveStock) =>
      skusResult(await submit(caller, operations.moveStock(command)), command.lines, true),
    undoStock: async (caller: Caller, undo: StockUndo) =>
      skusResult(await submit(caller, operations.undoStock(undo)), [], true),

    async placeOrder(caller: Caller, command: Command.PlaceOrder): Promise<OrderResult> {
      counters.orders += 1;
      const result = orderResult(await submit(caller, operations.reserve(command)), command.id, command.lines);
      if (result.ok) return result;
      const sale = "sale" in result ? result.sale : result.code === "insufficient_stock" && command.sale;
      if (sale) saleRefusals.add(caller.shop, sale);
      return result;
    },
    payOrder: (caller: Caller, orderId: string, expectedVersion?: number) =>
      onOrder(caller, orderId, { kind: "pay", orderId, expectedVersion }),
    amendOrder: (caller: Caller, orderId: string, amendment: Command.Amendment) =>
      onOrder(caller, orderId, operations.amend(orderId, amendment), [
        ...(amendment.lines ?? []),
        ...(amendment.newParts ?? []).map((sku) => ({ sku })),
      ]),
    /** Without `part`, cancels all that is unshipped; an unknown id is then recorded as cancelled. */
    cancelOrder: (caller: Caller, orderId: string, part?: Command.OrderPart) =>
      onOrder(caller, orderId, part ? operations.cancelPart(orderId, part) : { kind: "cancel", orderId }, part?.lines),
    /** With `partly`, one that has too many rows ships the SKUs that fit, and says how many it has left. */
    shipOrder: (caller: Caller, orderId: string, shipment: Command.Shipment & { partly?: true }) =>
      onOrder(caller, orderId, operations.ship(orderId, shipment), shipment.lines),
    returnOrder: (caller: Caller, orderId: string, part: Command.Return) =>
      onOrder(caller, orderId, operations.takeBack(orderId, part), part.lines),
    undoOrderStep: (caller: Caller, orderId: string, undo: OrderUndo) =>
      onOrder(caller, orderId, operations.undoOrderStep(orderId, undo)),
    fillWaiting,
    /** Has orders wait again, so that a mend can take the units that they were given. */
    async unfill(caller: Caller, change: QueueChange): Promise<Result<{ units: number }>> {
      const reply = await submit(caller, { kind: "unfill", byKey: true, ...change });
      return reply.code === "queue_changed" ? { ok: true, units: reply.units } : refusalOf(reply, []);
    },
    checkout(request: CheckoutRequest) {
      counters.orders += 1;
      return checkouts.run(request);
    },

    createSale: async (caller: Caller, command: CreateSale) =>
      saleResult(await submit(caller, operations.createSale(command)), command.id, itemsOf(command)),
    editSale: async (caller: Caller, saleId: string, edit: EditSale) =>
      saleResult(await submit(caller, operations.editSale(saleId, edit)), saleId, edit.items),
    endSale: async (caller: Caller, saleId: string) =>
      saleResult(await submit(caller, { kind: "end_sale", saleId }), saleId),

    /** Each answers with all the shop's locations, in shipping order. */
    createLocation: async (caller: Caller, command: Command.CreateLocation) =>
      locationsResult(await submit(caller, operations.createLocation(command))),
    editLocation: async (caller: Caller, id: string, command: Command.EditLocation) =>
      locationsResult(await submit(caller, { kind: "edit_location", id, ...command })),
    deleteLocation: async (caller: Caller, id: string) =>
      locationsResult(await submit(caller, { kind: "delete_location", id })),

    sendDelivery: (caller: Caller, command: SendDelivery) =>
      onDelivery(caller, command.id, operations.sendDelivery(command), command.lines),
    receiveDelivery: (caller: Caller, id: string, receipt: Receipt) =>
      onDelivery(caller, id, operations.receiveDelivery(id, receipt), receipt.lines),
    amendDelivery: (caller: Caller, id: string, amendment: DeliveryAmendment) =>
      onDelivery(caller, id, operations.amendDelivery(id, amendment), amendment.lines),
    correctReceipt: (caller: Caller, id: string, correction: Correction, read: ReceiptAsRead) =>
      onDelivery(caller, id, operations.correctReceipt(id, correction, read), correction.lines),
    closeDelivery: (caller: Caller, deliveryId: string, { missing }: CloseDelivery) =>
      onDelivery(caller, deliveryId, { kind: "close_delivery", deliveryId, missing }),

    /** Redis's numbers, of up to 1,000 SKUs. */
    async readSkus(shop: ShopRef, keys: string[], waitMs = WAIT_MS) {
      return resultOf(await readLiveSkus(shards.get(shop.shard), shop.id, keys, waitMs));
    },
    backlog: async (shop: ShopRef) =>
      resultOf(await failures.within("read", WAIT_MS, readBacklog(shards.get(shop.shard).shard, shop))),
    /** Brings the shop's shard in step with MySQL, by a flush or a rebuild. */
    catchUp: async (shop: ShopRef): Promise<Result> =>
      resultOf((await failures.within("read", WAIT_MS, shards.get(shop.shard).flusher.next())) && {}),
    /** Of Redis, and of one database. */
    health: (database = HOME) => checkHealth(shards.storesOf(placement.site(database))),
    /** Checks every record against the history, and Redis against MySQL. Changes nothing, and trade does not mislead it. */
    audit: (shop: ShopRef, pause?: Pause) => examine(shop, () => auditShop(shards.get(shop.shard), shop.id, pause)),
    /** Audits, writes the corrections and reloads Redis. Answers with what was wrong. */
    repair: (caller: Caller) => examine(caller.shop, () => repairShop(shards.get(caller.shop.shard), caller)),

    /** Deletes the simulation shard's Redis keys, as a crash would. The next call reloads them from MySQL. */
    dropSimulationKeys: () => dropSimulationKeys(shards),
    /** Deletes the simulation shard's shops, rows and keys. */
    clearSimulations: () => clearSimulations(shards),

    /** Rejects with the reason where it cannot finish, and can then be run again. */
    moveShards: (request: MoveRequest) => moveShards(shards, request),

    /** Servers call this once; a short-lived command need not. */
    startWorker() {
      workers ??= placement.named.map((site) => new Worker(shards.storesOf(site), shards, checkouts, filling));
    },
    /** Finishes what is in flight. */
    async close() {
      isClosing = true;
      await Promise.all(workers?.map((worker) => worker.stop()) ?? []);
      while (counters.inFlight > 0) await sleep(10);
      await failures.within("close", WAIT_MS, Promise.all([shards.idFilters.stop(), saleRefusals.save()]));
    },
  };
}

function resultOf<Value extends object>(value: Value | undefined): Result<Value> {
  return value ? { ok: true, ...value } : UNAVAILABLE;
}

async function readBacklog({ redis, keyspace, pool }: Stores, shop: ShopRef): Promise<Backlog> {
  const [[row]] = await withConnection(pool, (connection) =>
    run<[[number][]]>(connection, [`SELECT log_position FROM checkpoints WHERE shard = ${shop.shard}`]),
  );
  const entries = await redis.xrange(shardKey(keyspace.prefix, shop.shard, "log"), (row?.[0] ?? 0) + 1, "+");
  const backlog: Backlog = { waiting: 0, oldestAgeMs: null };
  for (const [, [, , , text]] of entries) {
    if (!text) continue;
    const { atMs, steps }: LogEntry = JSON.parse(text);
    const own = steps.filter((step) => Number(step.shop) === shop.id).length;
    backlog.waiting += own;
    if (own > 0) backlog.oldestAgeMs ??= Math.max(0, Date.now() - atMs);
  }
  return backlog;
}
