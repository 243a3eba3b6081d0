// A SKU's numbers are what its ledger comes to, with as much pending as its open orders await.
import { eachRow } from "../../db/driver/plain-mysql";
import type { SkuProblem } from "../../stock/installation/audit";
import { fromMinorOrNull, toMinor, toMinorOrNull } from "../../stock/numbers/decimal";
import { balanceOf, NOTHING_OWNED, ownedOf } from "../../stock/numbers/worth";
import { levelsOf, unitsByLocation } from "../../stock/records/location";
import { inChunks } from "../../util/in-chunks";
import { type Books, NO_LEDGER, NO_ORDERS } from "../recover/books";
import type { Fields, Findings } from "../recover/findings";
import { moneyOf, skuBalance } from "../value/balances";
import { historyBalance, withBalance } from "../value/history";
import { atBalance, type Balance, readBalances } from "./sku-reconcile";
import { readSkuRows, type SkuFix, withLedgerLevels, writeSkuFixes } from "./sku-repair";
import { describeStock, emptySku, SKU_ROW, type SkuStockRow } from "./sku-rows";

export async function auditSkus(books: Books, findings: Findings): Promise<void> {
  const { connection, shopId, ledger, orders } = books;
  const fixes: SkuFix[] = [];
  const check = (key: string, code: string, found: SkuStockRow | undefined, balance?: Balance): void => {
    const totals = ledger.get(key) ?? NO_LEDGER;
    const right = rightSku(books, found ?? { ...emptySku(shopId, key), version: totals.rows }, balance);
    const problems = found ? numberProblems(books, code, found) : [];
    findings.problems.push(...problems);
    const place = { record: "sku", id: code } as const;
    // The history's own numbers are corrected by a row that makes up the difference.
    const foundFields = found && { ...describeRow(found), ...describeHistory(totals) };
    const rightFields = { ...describeRow(right), ...describeHistory({ ...right, worth: toMinorOrNull(right.worth) }) };
    const differs = findings[problems.length > 0 ? "correct" : "compare"](place, foundFields, rightFields);
    const needsReplay = found && !hasLostRows(books, found) && toMinorOrNull(found.worth) !== totals.worth;
    if (differs) fixes.push({ found, right, ledger: totals, needsReplay });
  };

  const unseen = new Set([
    ...ledger.keys(),
    ...[...orders.skus].filter(([, { pending, waiting }]) => pending + waiting > 0).map(([key]) => key),
  ]);
  const shortOfRows: [code: string, row: SkuStockRow][] = [];
  await eachRow(
    connection,
    `SELECT code, ${SKU_ROW.sql} FROM skus WHERE shop_id = ${shopId} ORDER BY sku_key`,
    (values) => {
      const [code, row] = [`${values[0]}`, SKU_ROW.parse(values, 1)];
      findings.skusChecked += 1;
      unseen.delete(row.key);
      if (hasLostRows(books, row)) shortOfRows.push([code, row]);
      else check(row.key, code, row);
    },
  );
  for (const some of inChunks(shortOfRows)) {
    const balances = await readBalances(
      connection,
      shopId,
      some.map(([, { key }]) => key),
    );
    for (const [code, row] of some) check(row.key, code, row, balances.get(row.key));
  }
  for (const key of unseen) check(key, key, undefined);

  findings.onRepair(async (repair) => {
    for (const some of inChunks(fixes)) {
      const rows = await readSkuRows(
        repair.connection,
        shopId,
        some.map(({ right }) => right.key),
      );
      await writeSkuFixes(
        repair,
        some.map((fix) => withLaterWorth(fix, withLaterTrade(fix, rows.get(fix.right.key)))),
      );
    }
  });
}

/** A SKU's version counts its ledger rows. */
function hasLostRows({ ledger }: Books, { key, version }: SkuStockRow): boolean {
  return (ledger.get(key)?.rows ?? 0) < version;
}

function rightSku(books: Books, found: SkuStockRow, balance: Balance | undefined): SkuStockRow {
  const totals = books.ledger.get(found.key) ?? NO_LEDGER;
  const { pending, held, waiting } = books.orders.skus.get(found.key) ?? NO_ORDERS;
  const { incoming = 0, inTransit = 0 } = books.incoming.get(found.key) ?? {};
  // A sum with rows missing means nothing, but the last row's balance still does.
  const isDamaged = hasLostRows(books, found);
  const history = isDamaged ? atBalance(found, balance) : totals;
  // The units that no order has.
  const free = Math.max(Math.min(history.available + waiting, history.actual - pending), 0);
  const earmarked = Math.min(free, waiting);
  const archived = (totals.statusSeq > 0 && !isDamaged ? totals.archived : found.archived) && pending + waiting === 0;
  const numbers = { actual: free + pending, available: free - earmarked, held, waiting, earmarked };
  const right = { ...found, ...numbers, archived, incoming, inTransit };
  return withBalance(
    isDamaged && right.actual === found.actual ? right : withLedgerLevels(right, books),
    isDamaged ? skuBalance(found) : historyBalance(totals, found),
  );
}

function numberProblems(
  { ledger, orders }: Books,
  code: string,
  { key, actual, available, held, earmarked }: SkuStockRow,
): SkuProblem[] {
  const about = { sku: code, mysql: { actual, available } };
  const [sums, ordered] = [ledger.get(key) ?? NO_LEDGER, orders.skus.get(key) ?? NO_ORDERS];
  const problems: SkuProblem[] = [];
  if (available < 0 || available > actual) problems.push({ ...about, kind: "out_of_range" });
  if (sums.actual !== actual || sums.available !== available) {
    problems.push({ ...about, kind: "ledger_differs", ledger: { actual: sums.actual, available: sums.available } });
  }
  if (ordered.pending !== actual - available - earmarked || ordered.held !== held) {
    problems.push({ ...about, kind: "orders_differ", held, orders: { pending: ordered.pending, held: ordered.held } });
  }
  return problems;
}

function describeRow(sku: SkuStockRow): Fields {
  const { unsellable, worth, unitCost } = sku;
  return { ...describeStock(sku), unsellable, worth, "unit cost": unitCost };
}

function describeHistory({ actual, available, incoming, worth }: SkuFix["ledger"]): Fields {
  return {
    "history's actual": actual,
    "history's available": available,
    "history's incoming": incoming,
    "history's worth": fromMinorOrNull(worth),
  };
}

/** Adds to a fix what trade has done to the SKU since the audit's snapshot. */
function withLaterTrade(fix: SkuFix, now: SkuStockRow | undefined): SkuFix {
  const { found } = fix;
  if (!found || !now || now.version === found.version) return { ...fix, found: now };
  const [right, ledger] = [
    { ...now, archived: now.archived === found.archived ? fix.right.archived : now.archived },
    { ...fix.ledger },
  ];
  for (const field of [
    "actual",
    "available",
    "held",
    "unsellable",
    "incoming",
    "inTransit",
    "waiting",
    "earmarked",
  ] as const) {
    right[field] = Math.max(now[field] + fix.right[field] - found[field], 0);
  }
  right.actual = right.available + Math.max(now.actual - now.available + pendingOf(fix.right) - pendingOf(found), 0);
  for (const field of ["actual", "available", "incoming"] as const) ledger[field] += now[field] - found[field];
  const units = unitsByLocation(now);
  for (const [sku, sign] of [
    [fix.right, 1],
    [found, -1],
  ] as const) {
    for (const [id, count] of unitsByLocation(sku)) units.set(id, (units.get(id) ?? 0) + sign * count);
  }
  return {
    ...fix,
    found: now,
    right: { ...right, levels: now.levels || fix.right.levels ? levelsOf(units, right.actual) : null },
    ledger,
  };
}

/** Likewise for its worth, which a cost also changes. */
function withLaterWorth({ found, right, ledger }: SkuFix, fix: SkuFix): SkuFix {
  const now = fix.found;
  if (!found || !now) return fix;
  const carried = (worth: bigint | null): bigint | null => {
    if (now.worth === found.worth) return worth;
    return now.worth === null ? null : (worth ?? 0n) + toMinor(now.worth) - toMinor(found.worth ?? "0");
  };
  const worth = carried(toMinorOrNull(right.worth));
  const lastCost = toMinor(now.unitCost ?? right.unitCost ?? "0");
  const money = moneyOf(worth === null ? NOTHING_OWNED : balanceOf(ownedOf(fix.right), worth, lastCost));
  return { ...fix, right: { ...fix.right, ...money }, ledger: { ...fix.ledger, worth: carried(ledger.worth) } };
}

function pendingOf({ actual, available }: SkuStockRow): number {
  return actual - available;
}
