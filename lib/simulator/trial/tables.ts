import { escape as escapeValue, type Pool, type PoolConnection } from "mysql2/promise";
import type { Database } from "../../db/driver/database";
import { openEnginePool, run, wasRefusedUnless, withConnection } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { trialStock } from "../../db/schema/simulations";
import type { Line } from "../../stock/commands";
import { SIMULATION_SHARD } from "../../stock/installation/shards";
import { inChunks } from "../../util/in-chunks";
import type { Setup, SimulatorStores, SkuRef, Strategy, TrialOrder } from "../types";
import { TrialRows } from "./rows";

const CONNECTIONS = 32;
const INSERTED_AT_ONCE = 5_000;
const MAX_DEADLOCKS = 20;

export function whereSku({ shop, sku }: SkuRef): string {
  return `shop_id = ${shop} AND sku_key = ${escapeValue(sku)}`;
}

/** The SKU's available units, as an SQL value: on its row, and in the pool of `skip-locked`. */
export function availableUnits(sku: SkuRef): string {
  return `(SELECT available + (SELECT COUNT(*) FROM trial_units WHERE ${whereSku(sku)})
    FROM trial_stock WHERE ${whereSku(sku)})`;
}

export function stockUpdate(sku: SkuRef, by: number, guard = "TRUE"): string {
  return `UPDATE trial_stock SET available = available + ${by} WHERE ${whereSku(sku)} AND ${guard}`;
}

/** In key order, so that two orders cannot each wait for a row that the other has locked. */
export function linesInLockOrder({ shop, lines }: TrialOrder): (SkuRef & Line)[] {
  return lines.map((line) => ({ shop, ...line })).sort((a, b) => (a.sku < b.sku ? -1 : 1));
}

export function onlyLine(order: TrialOrder): SkuRef & Line {
  const [line, another] = linesInLockOrder(order);
  if (!line || another) throw new Error("This strategy takes orders of one line.");
  return line;
}

/** The rivals' side of MySQL, on a pool of their own with the engine's settings. */
export class TrialTables {
  readonly rows = new TrialRows();

  private constructor(
    private readonly db: Database,
    private readonly pool: Pool,
  ) {}

  static async open({ placement }: SimulatorStores, { skus }: Setup): Promise<TrialTables> {
    // Beside the simulation shard, so that the engine and its rivals race on one database.
    const { db, url } = placement.siteOf(SIMULATION_SHARD);
    const tables = new TrialTables(db, openEnginePool(url, CONNECTIONS));
    try {
      for (const some of inChunks(skus, INSERTED_AT_ONCE)) {
        await tables.query(
          insertRows(
            trialStock,
            some.map(({ shop, sku, stock }) => ({ shopId: shop, skuKey: sku, available: stock })),
          ),
        );
      }
      // Connecting is no part of the race.
      await Promise.all(Array.from({ length: CONNECTIONS }, () => tables.query(["SELECT 1"])));
      return tables;
    } catch (error) {
      await tables.pool.end();
      throw error;
    }
  }

  /** All of a strategy but `buy`, for one that uses MySQL alone. */
  get basics(): Omit<Strategy, "buy"> {
    return {
      cancel: async (order) => {
        const restock = linesInLockOrder(order).map((line) => stockUpdate(line, line.quantity));
        await this.commit([...this.rows.stepped([order], "cancel"), ...restock]);
      },
      readStock: async (sku) => ({ redis: null, mysql: await this.available(sku) }),
      books: (shopId) => ({ db: this.db, tables: "trial", shopId }),
      close: () => this.pool.end(),
    };
  }

  /** Through the application's pool, so that it does not queue behind the buyers. */
  async available(sku: SkuRef): Promise<number> {
    const [rows] = await this.db.$client.query({ sql: `SELECT ${availableUnits(sku)}`, rowsAsArray: true });
    return Number((rows as unknown[][])[0]?.[0]);
  }

  /**
   * `work` is one transaction, run again after a deadlock. Inserts can deadlock on the ids of the previous strategy,
   * which MySQL has deleted but not yet purged.
   */
  async withConnection<Value>(work: (connection: PoolConnection) => Promise<Value>): Promise<Value> {
    for (let tries = 1; ; tries += 1) {
      try {
        return await withConnection(this.pool, work);
      } catch (error) {
        if ((error as { code?: string }).code !== "ER_LOCK_DEADLOCK" || tries === MAX_DEADLOCKS) throw error;
      }
    }
  }

  query<Results extends unknown[]>(statements: string[]): Promise<Results> {
    return this.withConnection((connection) => run<Results>(connection, statements));
  }

  /** One transaction in one round trip. False where a `refuseUnless` rolled it back. */
  commit(statements: string[]): Promise<boolean> {
    return this.withConnection(async (connection) => {
      try {
        await run(connection, ["START TRANSACTION", ...statements, "COMMIT"]);
        return true;
      } catch (error) {
        if (!wasRefusedUnless(error)) throw error;
        await run(connection, ["ROLLBACK"]);
        return false;
      }
    });
  }

  /** Writes an order and deducts its units, with no questions asked. */
  record(order: TrialOrder): Promise<boolean> {
    const deduct = linesInLockOrder(order).map((line) => stockUpdate(line, -line.quantity));
    return this.commit([...this.rows.placed([order]), ...deduct]);
  }
}
