// Before a load: a SKU's row must agree with the balances on its last ledger row, or it is put back to them.

import type { PoolConnection } from "mysql2/promise";
import { eachRow, IdsByShop, run } from "../../db/driver/plain-mysql";
import { selection } from "../../db/driver/rows";
import { ledger } from "../../db/schema/ledger";
import { toMinorOrNull } from "../../stock/numbers/decimal";
import { unitsByLocation } from "../../stock/records/location";
import { inChunks } from "../../util/in-chunks";
import { type Books, NO_LEDGER, sumLedger } from "../recover/books";
import type { RepairContext } from "../recover/findings";
import { skuBalance } from "../value/balances";
import { historyBalance, withBalance } from "../value/history";
import { readSkuRows, type SkuFix, withLedgerLevels, writeSkuFixes } from "./sku-repair";
import { emptySku, type SkuStockRow } from "./sku-rows";

const BALANCE = selection(ledger, ["skuKey", "seq", "actual", "available", "held", "waiting", "earmarked"]);
export type Balance = ReturnType<typeof BALANCE.parse>;

export async function reconcileSkus(repair: RepairContext, isThorough: boolean): Promise<void> {
  const { connection, shopId } = repair;
  let sums: Pick<Books, "ledger" | "units"> | undefined;
  for (const keys of inChunks(await findSuspects(connection, shopId, isThorough))) {
    const [rows, balances] = [
      await readSkuRows(connection, shopId, keys),
      await readBalances(connection, shopId, keys),
    ];
    const fixes: SkuFix[] = [];
    for (const key of keys) {
      const [found, balance] = [rows.get(key), balances.get(key)];
      let right = atBalance(found ?? emptySku(shopId, key), balance);
      // A balance says nothing of the rest of a row that is gone or out of date, or of where its units lie.
      if (!found || (balance?.seq ?? 0) > found.lastSeq || !levelsAddUp(right)) {
        sums ??= await sumLedger(connection, shopId);
        const totals = sums.ledger.get(key) ?? NO_LEDGER;
        const { archived, incoming, inTransit } = totals;
        right = withLedgerLevels(
          { ...right, archived, incoming, inTransit, version: Math.max(right.version, totals.rows) },
          sums,
        );
      }
      let worth = toMinorOrNull(right.worth);
      const hasLostRows = found && (balance?.seq ?? 0) < found.lastSeq;
      if (hasLostRows ? worth !== null : balance?.seq !== found?.lastSeq) {
        sums ??= await sumLedger(connection, shopId);
        const totals = sums.ledger.get(key) ?? NO_LEDGER;
        right = withBalance(right, hasLostRows ? skuBalance(found) : historyBalance(totals, right));
        worth = totals.worth;
      }
      const { actual = 0, available = 0 } = balance ?? {};
      fixes.push({ found, right, ledger: { actual, available, incoming: right.incoming, worth } });
    }
    await writeSkuFixes(repair, fixes);
  }
}

async function findSuspects(connection: PoolConnection, shopId: number, isThorough: boolean): Promise<string[]> {
  const suspects = new Set<string>();
  const isBalanced = `ledger.sku_key <=> skus.sku_key AND ledger.actual <=> skus.actual AND ledger.available <=> skus.available
    AND skus.held = COALESCE(ledger.held, skus.held)
    AND skus.waiting = COALESCE(ledger.waiting, 0) AND skus.earmarked = COALESCE(ledger.earmarked, 0)`;
  const select = `SELECT skus.sku_key, ${isBalanced} AS balanced, skus.actual, unsellable, levels FROM skus FORCE INDEX (PRIMARY)
    LEFT JOIN ledger FORCE INDEX (PRIMARY) ON ledger.shop_id = skus.shop_id AND ledger.seq = skus.last_seq
    WHERE skus.shop_id = ${shopId} HAVING NOT balanced OR levels IS NOT NULL OR unsellable <> 0`;
  await eachRow(connection, select, (row) => {
    const [key, balanced, actual, unsellable, levels] = row as [Buffer, number, number, number, string | null];
    if (!balanced || !levelsAddUp({ actual, unsellable, levels: JSON.parse(levels ?? "null") })) suspects.add(`${key}`);
  });
  if (isThorough) {
    // Rows that are gone, or have been replaced by an older copy.
    const behind = `SELECT last.sku_key FROM (
        SELECT sku_key, MAX(seq) AS seq FROM ledger FORCE INDEX (by_sku) WHERE shop_id = ${shopId} GROUP BY shop_id, sku_key
      ) last LEFT JOIN skus ON skus.shop_id = ${shopId} AND skus.sku_key = last.sku_key WHERE NOT skus.last_seq <=> last.seq`;
    await eachRow(connection, behind, ([key]) => suspects.add(`${key}`));
  }
  return [...suspects];
}

function levelsAddUp(sku: Pick<SkuStockRow, "actual" | "unsellable" | "levels">): boolean {
  return [...unitsByLocation(sku).values()].reduce((sum, units) => sum + units, 0) === sku.actual + sku.unsellable;
}

/** Each SKU's last ledger row. */
export async function readBalances(
  connection: PoolConnection,
  shopId: number,
  keys: string[],
): Promise<Map<string, Balance>> {
  const [rows] = await run<[unknown[][]]>(connection, [
    `SELECT ${BALANCE.sql} FROM (
      SELECT MAX(seq) AS seq FROM ledger FORCE INDEX (by_sku) WHERE ${IdsByShop.of(shopId, keys).match("sku_key")}
      GROUP BY shop_id, sku_key
    ) last JOIN ledger FORCE INDEX (PRIMARY) ON ledger.shop_id = ${shopId} AND ledger.seq = last.seq`,
  ]);
  return new Map(rows.map((row) => BALANCE.parse(row)).map((balance) => [balance.skuKey, balance]));
}

/** Where the ledger has lost its latest rows, neither source is whole, and only what both have stays on sale. */
export function atBalance(sku: SkuStockRow, balance: Balance | undefined): SkuStockRow {
  if (!balance || balance.seq < sku.lastSeq) {
    const available = Math.min(sku.available, balance?.available ?? 0);
    return { ...sku, available, actual: available + sku.actual - sku.available };
  }
  const { actual, available } = balance;
  const [waiting, earmarked] = [balance.waiting ?? 0, balance.earmarked ?? 0];
  return {
    ...sku,
    actual,
    available,
    waiting,
    earmarked,
    held: balance.held ?? Math.min(sku.held, actual - available),
  };
}
