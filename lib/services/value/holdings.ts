// What a shop owned at a moment, and what it was worth.
import { escape as escapeValue } from "mysql2";
import { IdsByShop } from "../../db/driver/plain-mysql";
import { seqRangesOf } from "../../db/queries/ledger/times";
import { countAtOnce } from "../../db/queries/skus";
import { toMinor, toMinorOrNull } from "../../stock/numbers/decimal";
import { atCost } from "../../stock/numbers/worth";
import { MAIN, unitsByLocation } from "../../stock/records/location";
import { IN_TRANSIT } from "../../stock/views/valuation";
import { sumOf } from "../../util/sum-of";
import { type LastBalance, LastBalances } from "./last-balances";
import { LaterChanges } from "./later-changes";
import { ledgerSlices, type Snapshot, selectRows } from "./snapshot";

/** Small enough that orders on the same server barely wait for one. */
const SKU_ROWS = 5_000;

export interface Owned {
  key: string;
  units: number;
  /** Without zeros. */
  levels: [location: string, units: number][];
  /** Null for a SKU that had no cost. */
  worth: bigint | null;
}

/** `cost` is the last change of cost by then: its place, its unit cost and the worth after it. */
type SkuRow = [
  key: Buffer,
  actual: number,
  levels: string | null,
  inTransit: number,
  worth: string | null,
  cost: string | Buffer | null,
];

/** Every SKU, in order of `skuKey`. Rows stamped `atMs` itself have happened. Without it, the moment is now. */
export async function* readOwned(snapshot: Snapshot, atMs?: number): AsyncGenerator<Owned[]> {
  const { db, shopId, pause } = snapshot;
  const ranges = atMs === undefined ? [] : await seqRangesOf(db, shopId, atMs + 1);
  const [later, lookUps] = [new LaterChanges(snapshot), await LastBalances.ifCheaper(snapshot, ranges)];
  if (atMs !== undefined) await later.addCostChanges(atMs);
  if (!lookUps) for await (const slice of ledgerSlices(snapshot, ranges)) await later.addLedger(slice);

  const limit = await countAtOnce(db, shopId, SKU_ROWS);
  for (let [after, count] = ["", limit]; count === limit; ) {
    await pause();
    const rows = await readSkus(snapshot, after, limit, lookUps || later.old.size > 0 ? atMs : undefined);
    const keys = rows.map(([key]) => `${key}`);
    if (keys.length === 0) return;
    const balances = await lookUps?.read(keys);
    const rest = lookUps ? keys.filter((key) => !balances?.has(key)) : [];
    if (lookUps && rest.length > 0) {
      const match = IdsByShop.of(shopId, rest).match("sku_key");
      await later.addLedger(`ledger FORCE INDEX (by_sku) WHERE ${match} AND seq >= ${lookUps.untilSeq}`);
    }
    yield rows.map((row, index) => {
      const key = keys[index] as string;
      const balance = balances?.get(key);
      return balance ? fromBalance(key, row, balance) : undone(key, row, later);
    });
    [after, count] = [keys.at(-1) as string, keys.length];
  }
}

/** Without `atMs`, it spares itself their `cost`. */
function readSkus(snapshot: Snapshot, afterKey: string, limit: number, atMs?: number): Promise<SkuRow[]> {
  const cost = `(SELECT CONCAT_WS(' ', after_seq, unit_cost, c.worth) FROM cost_changes c FORCE INDEX (by_sku)
    WHERE c.shop_id = skus.shop_id AND c.sku_key = skus.sku_key AND at_ms <= ${atMs} ORDER BY id DESC LIMIT 1)`;
  return selectRows<SkuRow>(
    snapshot,
    `SELECT sku_key, actual, levels, in_transit, worth, ${atMs === undefined ? "NULL" : cost} FROM skus FORCE INDEX (PRIMARY)
      WHERE shop_id = ${snapshot.shopId} AND sku_key > ${escapeValue(afterKey)} ORDER BY sku_key LIMIT ${limit}`,
  );
}

function undone(key: string, row: SkuRow, later: LaterChanges): Owned {
  const [, actual, stored, inTransit, worth] = row;
  const units = unitsByLocation({ actual, levels: stored && JSON.parse(stored) }).set(IN_TRANSIT, inTransit);
  for (const [location, change] of later.units.of(key)) units.set(location, (units.get(location) ?? 0) - change);
  return ownedAt(key, [...units], (count) => {
    if (later.old.has(key)) return atCost(count, costOf(row).unitCost).worth;
    return (later.hadCost.get(key) ?? worth !== null) ? toMinor(worth ?? "0") - (later.worth.get(key) ?? 0n) : null;
  });
}

function fromBalance(key: string, row: SkuRow, { seq, atMain, inTransit, worth }: LastBalance): Owned {
  const cost = costOf(row);
  const levels: Owned["levels"] = [
    [MAIN, atMain],
    [IN_TRANSIT, inTransit],
  ];
  return ownedAt(key, levels, (count) =>
    cost.unitCost === null ? null : ((cost.afterSeq >= seq ? cost.worth : worth) ?? BigInt(count) * cost.unitCost),
  );
}

function costOf([, , , , , cost]: SkuRow): { afterSeq: number; unitCost: bigint | null; worth: bigint | null } {
  const [afterSeq, unitCost, worth] = cost ? `${cost}`.split(" ") : [];
  return { afterSeq: Number(afterSeq), unitCost: toMinorOrNull(unitCost), worth: toMinorOrNull(worth) };
}

function ownedAt(key: string, all: Owned["levels"], worthOf: (units: number) => bigint | null): Owned {
  // In a fixed order, on which the rounding of their shares depends.
  const levels = all
    .filter(([, held]) => held > 0)
    .sort(([a], [b]) => Number(b === MAIN) - Number(a === MAIN) || (a < b ? -1 : 1));
  const units = sumOf(levels, ([, held]) => held);
  return { key, units, levels, worth: worthOf(units) };
}
