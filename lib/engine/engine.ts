import { setTimeout as sleep } from "node:timers/promises";
import type { Database } from "../db/database";
import { openEnginePool } from "../db/plain-mysql";
import { installation } from "../db/schema/installation";
import type { Shipment } from "../stock/commands";
import { type OrderResult, type Result, type SkusResult, UNAVAILABLE } from "../stock/results";
import { randomId } from "../util/ids";
import { within } from "../util/within";
import { Checkouts, type Submit } from "./checkout";
import { readBacklog } from "./commit/backlog";
import { readLiveSkus } from "./decide/live";
import { SaleRefusals } from "./decide/sale-refusals";
import { checkHealth, refuseEviction } from "./health";
import * as operations from "./protocol/operations";
import { orderResult, saleResult, skusResult } from "./protocol/replies";
import { defineScripts } from "./protocol/scripts";
import { auditShop } from "./recover/audit";
import { WAIT_MS } from "./shard";
import { Shards } from "./shards";
import { clearSimulations, dropSimulationKeys } from "./simulations";
import type { Caller, Engine, EngineCounters, EngineOptions } from "./types";
import { Worker } from "./worker/worker";

/** Needs a migrated database and a connected Redis. */
export async function createEngine({ databaseUrl, db, redis, luaFolder, log }: EngineOptions): Promise<Engine> {
  await refuseEviction(redis);
  defineScripts(redis, luaFolder);
  const keyPrefix = `${await installationId(db)}:`;
  const counters: EngineCounters = {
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
  const shards = new Shards(redis, keyPrefix, { pool, counters, log });
  const submit: Submit = ({ shop, actor }, operation, waitMs) =>
    shards.get(shop.shard).lane.admission.submit(Object.assign(operation, { shop: `${shop.id}`, actor }), waitMs);
  const checkouts = new Checkouts(db, submit);
  const saleRefusals = new SaleRefusals(db);
  let worker: Worker | undefined;
  let lastAudit: Promise<unknown> = Promise.resolve();

  const onCodes =
    (kind: "archive_skus" | "restore_skus") =>
    async (caller: Caller, codes: string[]): Promise<SkusResult> => {
      const typed = codes.map((sku) => ({ sku }));
      return skusResult(await submit(caller, operations.archiveOrRestore(kind, codes)), typed);
    };
  const onPart =
    (kind: "cancel_part" | "ship" | "take_back") =>
    async (caller: Caller, orderId: string, part: Shipment): Promise<OrderResult> =>
      orderResult(await submit(caller, operations.orderPart(kind, orderId, part)), orderId, part.lines);

  return {
    keyPrefix,
    counters,

    turnsAway: (shop) => shards.get(shop.shard).lane.admission.turnsAway(),

    createSkus: async (caller, command) => skusResult(await submit(caller, operations.createSkus(command)), []),
    archiveSkus: onCodes("archive_skus"),
    restoreSkus: onCodes("restore_skus"),
    changeStock: async (caller, command) =>
      skusResult(await submit(caller, operations.changeStock(command)), command.changes),

    async placeOrder(caller, command) {
      const reply = await submit(caller, operations.reserve(command));
      if (command.sale && reply.final) saleRefusals.add(caller.shop.id, command.sale);
      return orderResult(reply, command.id, command.lines);
    },
    async payOrder(caller, orderId) {
      let reply = await submit(caller, { kind: "pay", orderId });
      if (reply.code === "unsettled" && (await checkouts.settleIfDecided(caller, reply.checkout))) {
        reply = await submit(caller, { kind: "pay", orderId });
      }
      return orderResult(reply, orderId);
    },
    async cancelOrder(caller, orderId, part) {
      if (part) return onPart("cancel_part")(caller, orderId, part);
      return orderResult(await submit(caller, { kind: "cancel", orderId }), orderId);
    },
    shipOrder: onPart("ship"),
    returnOrder: onPart("take_back"),
    checkout: (request) => checkouts.run(request),

    createSale: async (caller, command) =>
      saleResult(await submit(caller, operations.createSale(command)), command.id, [command]),
    endSale: async (caller, saleId) => saleResult(await submit(caller, { kind: "end_sale", saleId }), saleId),

    async readSkus(shop, keys, waitMs = WAIT_MS) {
      const { shard, flusher } = shards.get(shop.shard);
      const skus = await readLiveSkus(shard, flusher, shop.id, keys, waitMs);
      return resultOf(skus && { skus });
    },
    backlog: async (shop) => resultOf(await within(WAIT_MS, readBacklog(shards, shop))),
    health: () => checkHealth({ redis, keyPrefix, pool, log }),
    async audit(shop) {
      const { shard, flusher } = shards.get(shop.shard);
      // In turn, because each holds one of the connections that orders need.
      const report = lastAudit
        .then(() => auditShop(shard, flusher, shop.id))
        .catch((error: unknown) => {
          log.warn({ shop: shop.id, error: `${error}` }, "An audit could not finish");
          return undefined;
        });
      lastAudit = report;
      return resultOf(await report);
    },
    async repair(repairer) {
      const repaired = await shards.get(repairer.shop.shard).flusher.next({ cause: "repair", repairer });
      return resultOf(repaired && {});
    },

    dropSimulationKeys: () => dropSimulationKeys(shards),
    clearSimulations: () => clearSimulations(shards),

    startWorker() {
      worker ??= new Worker(shards, checkouts);
    },
    async close() {
      await worker?.stop();
      while (counters.inFlight > 0) await sleep(10);
      await within(WAIT_MS, saleRefusals.save());
      await within(WAIT_MS, pool.end());
    },
  };
}

function resultOf<Value extends object>(value: Value | undefined): Result<Value> {
  return value ? { ok: true, ...value } : UNAVAILABLE;
}

async function installationId(db: Database): Promise<string> {
  await db
    .insert(installation)
    .values({ singleton: 1, id: randomId() })
    .onDuplicateKeyUpdate({ set: { singleton: 1 } });
  const [row] = await db.select().from(installation);
  if (!row) throw new Error("The installation's id was deleted as it was made.");
  return row.id;
}
