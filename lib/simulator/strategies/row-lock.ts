import { refuseUnless } from "../../db/driver/plain-mysql";
import { linesInLockOrder, stockUpdate, TrialTables, whereSku } from "../trial/tables";
import type { OpenStrategy, TrialOrder } from "../types";

/** An UPDATE that matches only while there is enough. The hot rows are locked last, and only for the commit. */
export const rowLock: OpenStrategy = async (stores, setup) => {
  const tables = await TrialTables.open(stores, setup);
  return { ...tables.basics, buy: (order) => holdUnderRowLocks(tables, order) };
};

export function holdUnderRowLocks(tables: TrialTables, order: TrialOrder): Promise<boolean> {
  const lines = linesInLockOrder(order);
  const inStock = lines.map(
    (line) => `(SELECT available FROM trial_stock WHERE ${whereSku(line)}) >= ${line.quantity}`,
  );
  return tables.commit([
    // Takes no lock, and spares a sold-out SKU the inserts.
    refuseUnless(inStock.join(" AND ")),
    ...tables.rows.placed([order]),
    ...lines.flatMap((line) => [
      stockUpdate(line, -line.quantity, `available >= ${line.quantity}`),
      refuseUnless("ROW_COUNT() = 1"),
    ]),
  ]);
}
