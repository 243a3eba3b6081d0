import { setTimeout as sleep } from "node:timers/promises";
import type { Pool } from "mysql2/promise";
import { both, IdsByShop, read, selectByIds, withConnection } from "../../db/plain-mysql";
import { Stage } from "../../util/batcher";
import { ORDER_COLUMNS, type OrderRow, packOrder } from "../commit/stored-orders";
import { fieldOf } from "../protocol/keys";
import type { Operation } from "../protocol/wire";
import { RETRY_PAUSE_MS, type Shard } from "../shard";
import type { PastOrders } from "./id-filters";

type OperationRow = [shopId: number, key: Buffer, fingerprint: Buffer];

const MAX_IDS = 1_000;

export type LookUps = Stage<{ operation: Operation; resume(): void; isAwaited(): boolean }>;

/** Read-through: gives operations what MySQL knows of the ids that Redis does not. All shards share each round trip. */
export function createLookUps({ pool, counters }: Pick<Shard, "pool" | "counters">, pastOrders: PastOrders): LookUps {
  return new Stage(
    async (batch) => {
      counters.lookUps += 1;
      const operations = batch.map(({ operation }) => operation);
      // Back to Lua even if MySQL is away: the SKU may have sold out meanwhile.
      await lookUp(pool, pastOrders, operations).catch(() => sleep(RETRY_PAUSE_MS));
      for (const { resume } of batch) resume();
    },
    () => MAX_IDS,
    (item) => item.isAwaited(),
  );
}

async function lookUp(pool: Pool, pastOrders: PastOrders, operations: Operation[]): Promise<void> {
  const orderIds = new IdsByShop();
  const keys = new IdsByShop();
  for (const operation of operations) {
    if ("orderId" in operation) orderIds.add(operation.shop, operation.orderId);
    if ("key" in operation) keys.add(operation.shop, operation.key);
  }

  const select = selectByIds<[OrderRow[], OperationRow[]]>([
    [orderIds, "id", (match) => `SELECT ${ORDER_COLUMNS} FROM orders FORCE INDEX (by_id) WHERE ${match}`],
    [keys, "operation_key", (match) => `SELECT shop_id, operation_key, fingerprint FROM operations WHERE ${match}`],
  ]);
  const page = pastOrders.nextPage(operations.filter(({ kind }) => kind === "reserve").map(({ shop }) => shop));
  const [[orderRows, operationRows]] = await withConnection(pool, (connection) => read(connection, both(select, page)));

  const orders = new Map(orderRows.map((row) => [fieldOf(row[0], `${row[1]}`), packOrder(row)]));
  const fingerprints = new Map(operationRows.map(([shop, key, print]) => [fieldOf(shop, `${key}`), `${print}`]));
  for (const operation of operations) {
    operation.lookedUp = true;
    if ("orderId" in operation) operation.storedOrder = orders.get(fieldOf(operation.shop, operation.orderId));
    if ("key" in operation) operation.storedFingerprint = fingerprints.get(fieldOf(operation.shop, operation.key));
  }
}
