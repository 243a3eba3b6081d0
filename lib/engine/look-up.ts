import type { Pool } from "mysql2/promise";
import { fieldOf } from "./keys";
import { IdsByShop, read, selectByIds, withConnection } from "./mysql";
import { ORDER_COLUMNS, type OrderRow, packOrder } from "./stored-orders";
import type { Operation } from "./wire";

type OperationRow = [shopId: number, key: Buffer, fingerprint: Buffer];

/** Read-through: gives each operation what MySQL knows of the ids that Redis does not, in one round trip. */
export async function lookUp(pool: Pool, operations: Operation[]): Promise<void> {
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
  const [orderRows, operationRows] = await withConnection(pool, (connection) => read(connection, select));

  const orders = new Map(orderRows.map((row) => [fieldOf(row[0], `${row[1]}`), packOrder(row)]));
  const fingerprints = new Map(operationRows.map(([shop, key, print]) => [fieldOf(shop, `${key}`), `${print}`]));
  for (const operation of operations) {
    operation.lookedUp = true;
    if ("orderId" in operation) operation.storedOrder = orders.get(fieldOf(operation.shop, operation.orderId));
    if ("key" in operation) operation.storedFingerprint = fingerprints.get(fieldOf(operation.shop, operation.key));
  }
}
