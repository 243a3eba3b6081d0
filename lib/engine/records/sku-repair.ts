// How a SKU's row is put back, by a rebuild and by Repair alike.

import type { PoolConnection } from "mysql2/promise";
import { eachRow, IdsByShop, run } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { products, restatements } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { MAX_ID_CHARACTERS } from "../../stock/limits";
import { levelsOf, MAIN, unitsByLocation } from "../../stock/records/location";
import { takeSeqs } from "../commit/checkpoint";
import type { Move } from "../protocol/log";
import { type Books, type LedgerTotals, NO_LEDGER } from "../recover/books";
import type { RepairContext } from "../recover/findings";
import { bookReconciliation } from "../value/history";
import { ledgerRow, type NewLedgerRow, SKU_ROW, type SkuStockRow, upsertSkus } from "./sku-rows";

const RECOVERED_PRODUCT = "recovered";

export interface SkuFix {
  /** Undefined for a row that was deleted. */
  found: SkuStockRow | undefined;
  right: SkuStockRow;
  /** What the ledger comes to. A `reconcile` row makes up any difference from `right`. */
  ledger: Pick<LedgerTotals, "actual" | "available" | "incoming" | "worth">;
  /** Its worth was edited, and later rows may have been valued by that. */
  needsReplay?: boolean;
}

export async function readSkuRows(
  connection: PoolConnection,
  shopId: number,
  keys: string[],
): Promise<Map<string, SkuStockRow>> {
  const rows = new Map<string, SkuStockRow>();
  const select = `SELECT ${SKU_ROW.sql} FROM skus WHERE ${IdsByShop.of(shopId, keys).match("sku_key")} FOR UPDATE`;
  await eachRow(connection, select, (values) => {
    const row = SKU_ROW.parse(values);
    rows.set(row.key, row);
  });
  return rows;
}

/** The units by location that the ledger gives. `main` has all that are not elsewhere. */
export function withLedgerLevels(sku: SkuStockRow, books: Pick<Books, "ledger" | "units">): SkuStockRow {
  const [units, { unsellable }] = [books.units.of(sku.key), books.ledger.get(sku.key) ?? NO_LEDGER];
  const elsewhere = [...units.values()].reduce((sum, each) => sum + each, 0) - unsellable;
  // Only a damaged ledger has more elsewhere than there is, and then nothing says where any unit lies.
  if (elsewhere > sku.actual || [...units.values()].some((each) => each < 0))
    return { ...sku, levels: null, unsellable: 0 };
  return { ...sku, unsellable, levels: levelsOf(units.set(MAIN, sku.actual - elsewhere), sku.actual) };
}

/** Writes the right rows, and for each a ledger row whose note says what was found. */
export async function writeSkuFixes(
  { connection, checkpoint, shopId, actor, atMs: clockMs }: RepairContext,
  fixes: SkuFix[],
): Promise<void> {
  const reconciliations: NewLedgerRow[] = [];
  const rows = fixes.map(({ found, right, ledger: sums }): SkuStockRow => {
    const { seq, atMs } = takeSeqs(checkpoint, 1, clockMs);
    const { key, actual, available, held, incoming, waiting, earmarked } = right;
    const [actualChange, availableChange] = [actual - sums.actual, available - sums.available];
    const note = `MySQL ${found ? `${found.actual}/${found.available}` : "had no row"}, ledger ${sums.actual}/${sums.available}`;
    const atMain = { location: MAIN, sells: true, change: actualChange, units: unitsByLocation(right).get(MAIN) ?? 0 };
    const extras = {
      level: right.levels && actualChange !== 0 ? atMain : undefined,
      incoming: incoming === sums.incoming ? undefined : { change: incoming - sums.incoming, units: incoming },
      waits: waiting > 0 ? ([0, waiting, 0, earmarked] satisfies Move["waits"]) : undefined,
    };
    const move = {
      kind: "reconcile",
      key,
      quantity: 0,
      actualChange,
      availableChange,
      actual,
      available,
      held,
      ...extras,
    } as const;
    const entry = ledgerRow({ actor, details: { reason: "correction", note } }, { shopId, seq, atMs }, move, seq, null);
    bookReconciliation(entry, right, sums.worth);
    reconciliations.push(entry);

    const row = { ...right, version: right.version + 1, lastSeq: seq };
    // The ledger has a deleted SKU's numbers. Its product and the spelling of its code are lost.
    const code = [...key].slice(0, MAX_ID_CHARACTERS).join("");
    return found ? row : { ...row, isCreated: true, code, productId: RECOVERED_PRODUCT, firstSeq: seq };
  });
  const recovered = rows.some(({ isCreated }) => isCreated)
    ? [{ shopId, id: RECOVERED_PRODUCT, name: "Recovered SKUs" }]
    : [];
  const replays = fixes.flatMap(({ right, needsReplay }) =>
    needsReplay ? { shopId, skuKey: right.key, isWhole: true } : [],
  );
  await run(connection, [
    ...insertRows(products, recovered, { replacing: ["id"] }),
    ...insertRows(ledger, reconciliations),
    ...upsertSkus(rows),
    ...insertRows(restatements, replays, { replacing: ["isWhole"] }),
  ]);
}
