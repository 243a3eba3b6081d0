// `ROW_UNIT_COST` for a whole period from before worth was kept. MySQL would search a SKU's costs once for each row.
import { toMinorOrNull } from "../../stock/numbers/decimal";
import { type Snapshot, selectRows } from "./snapshot";

const COST_ROWS = 5_000;

/** `columns` follow the id. */
export async function* costChangeSlices<Row extends unknown[]>(
  snapshot: Snapshot,
  columns: string,
  where: string,
): AsyncGenerator<[id: number, ...Row][]> {
  for (let [afterId, count] = [0, COST_ROWS]; count === COST_ROWS; ) {
    await snapshot.pause();
    const rows = await selectRows<[number, ...Row]>(
      snapshot,
      `SELECT id, ${columns} FROM cost_changes FORCE INDEX (PRIMARY)
        WHERE shop_id = ${snapshot.shopId} AND id > ${afterId} AND ${where} ORDER BY id LIMIT ${COST_ROWS}`,
    );
    yield rows;
    [afterId, count] = [rows.at(-1)?.[0] ?? 0, rows.length];
  }
}

export type OldCosts = (key: string, atMs: number) => bigint | null;

/** Of those before `fromMs`, only each SKU's last is kept. */
export async function readOldCosts(snapshot: Snapshot, fromMs = 0): Promise<OldCosts> {
  const bySku = new Map<string, [atMs: number, unitCost: bigint | null][]>();
  const slices = costChangeSlices<[Buffer, number, string | null]>(
    snapshot,
    "sku_key, at_ms, unit_cost",
    "owned IS NULL",
  );
  for await (const rows of slices) {
    for (const [, key, atMs, unitCost] of rows) {
      const costs = (atMs >= fromMs && bySku.get(`${key}`)) || [];
      costs.push([atMs, toMinorOrNull(unitCost)]);
      bySku.set(`${key}`, costs);
    }
  }
  return (key, atMs) => bySku.get(key)?.findLast(([sinceMs]) => sinceMs <= atMs)?.[1] ?? null;
}
