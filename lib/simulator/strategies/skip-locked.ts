import { run } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { trialUnits } from "../../db/schema/simulations";
import { availableUnits, onlyLine, stockUpdate, TrialTables, whereSku } from "../trial/tables";
import type { OpenStrategy, SkuRef, TrialOrder } from "../types";

const POOL_UNITS = 1_000;

/** A row per unit, so that buyers lock different rows and none waits. A pool of them is topped up as it runs dry. */
export const skipLocked: OpenStrategy = async (stores, setup) => {
  const tables = await TrialTables.open(stores, setup);
  const refills = new Map<string, Promise<void>>();
  let lastUnit = 0;

  function claim(order: TrialOrder): Promise<"sold" | "sold_out" | "pool_short"> {
    const line = onlyLine(order);
    return tables.withConnection(async (connection) => {
      const [, units] = await run<[unknown, [number][]]>(connection, [
        "START TRANSACTION",
        `SELECT unit FROM trial_units WHERE ${whereSku(line)} ORDER BY unit LIMIT ${line.quantity} FOR UPDATE SKIP LOCKED`,
      ]);
      if (units.length < line.quantity) {
        const [, [[left]]] = await run<[unknown, [[number]]]>(connection, [
          "ROLLBACK",
          `SELECT ${availableUnits(line)}`,
        ]);
        return left < line.quantity ? "sold_out" : "pool_short";
      }
      // One by one: for a list, MySQL may choose a scan, which would wait for other buyers' units.
      const take = units.map(([unit]) => `DELETE FROM trial_units WHERE ${whereSku(line)} AND unit = ${unit}`);
      await run(connection, [...take, ...tables.rows.placed([order]), "COMMIT"]);
      return "sold";
    });
  }

  function refill(sku: SkuRef): Promise<void> {
    return tables.withConnection(async (connection) => {
      const [, [[unpooled]], [[pooled]]] = await run<[unknown, [[number]], [[number]]]>(connection, [
        "START TRANSACTION",
        `SELECT available FROM trial_stock WHERE ${whereSku(sku)} FOR UPDATE`,
        `SELECT COUNT(*) FROM trial_units WHERE ${whereSku(sku)}`,
      ]);
      const moved = Math.min(unpooled, POOL_UNITS - pooled);
      const rows = Array.from({ length: moved }, () => ({ shopId: sku.shop, skuKey: sku.sku, unit: ++lastUnit }));
      const fill = insertRows(trialUnits, rows);
      await run(connection, [...fill, stockUpdate(sku, -moved), "COMMIT"]);
    });
  }

  /** Buyers who find the pool short together share one refill. */
  function sharedRefill(sku: SkuRef): Promise<void> {
    const key = whereSku(sku);
    const running = refills.get(key) ?? refill(sku).finally(() => refills.delete(key));
    refills.set(key, running);
    return running;
  }

  return {
    ...tables.basics,
    async buy(order) {
      for (;;) {
        const claimed = await claim(order);
        if (claimed !== "pool_short") return claimed === "sold";
        await sharedRefill(onlyLine(order));
      }
    },
  };
};
