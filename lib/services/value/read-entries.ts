// The rows behind a figure, and those that gave a SKU its cost.
import { escape as escapeValue } from "mysql2";
import { z } from "zod";
import { selection } from "../../db/driver/rows";
import { seqRangesOf } from "../../db/queries/ledger/times";
import {
  COST_CHANGE_IN,
  IS_VALUED,
  LOSS_REASON,
  OWNED_CHANGE,
  ROW_FIGURE,
  ROW_UNIT_COST,
  ROW_VALUE,
} from "../../db/queries/ledger/values";
import { findCurrency } from "../../db/queries/shops";
import { findSku, nameSkus, type SkuRow } from "../../db/queries/skus";
import { costChanges } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import { fromMinorOrNull, toMinor, toMinorOrNull } from "../../stock/numbers/decimal";
import { type LedgerKind, REASONS } from "../../stock/records/ledger";
import type { Result } from "../../stock/results";
import { FIGURES, signOf, type ValueEntries, type ValueEntry } from "../../stock/views/movements";
import { orUnavailable } from "../or-unavailable";
import { SCREEN_ROWS, WRONG_CURSOR } from "../page";
import { defineRead } from "../use-case";
import { PeriodFilter, periodOf } from "./read-movements";
import { type Snapshot, selectRows } from "./snapshot";
import { type Period, withinPeriod } from "./sum-movements";

const SEARCHED_ROWS = 50_000;
/** The rows on a SKU's page. */
const COST_ROWS = 10;
/** A SKU with more ledger rows than this has its receipts found sooner among the shop's. */
const MANY_ROWS = 20_000;
const DEADLINE_MS = 60_000;

/** `opening` and `closing` are all rows up to then. Without `figure`, they are the rows that moved the unit cost. */
const EntriesQuery = PeriodFilter.extend({
  figure: z.enum(FIGURES).optional(),
  reason: z.enum(REASONS).optional(),
  sku: z.string().max(512).optional(),
  cursor: z
    .string()
    .regex(/^\d{1,16}\.\d{1,16}$/, WRONG_CURSOR)
    .optional(),
});
type EntriesQuery = z.output<typeof EntriesQuery>;

const ROW = selection(ledger, [
  "seq",
  "atMs",
  "skuKey",
  "kind",
  "reason",
  "actor",
  "orderId",
  "reference",
  "lots",
  "owned",
  "worth",
  "revalued",
]);
const COST = selection(costChanges);
const OF_DELIVERIES: LedgerKind[] = ["receive", "correct", "lose"];
const MAY_MOVE_COST = "kind IN ('receive', 'correct', 'return', 'unship', 'unreturn', 'undo')";
/** Its units came or went at more than a rounding from the average. */
const MOVES_COST = `${MAY_MOVE_COST} AND (kind IN ('receive', 'correct')
  OR owned > 0 AND ABS(value + COALESCE(revalued, 0) - ${OWNED_CHANGE} * unit_cost) > 0.0001 * ABS(${OWNED_CHANGE}))`;

/** `place` orders one SKU's entries, and `sku` is still its key. */
type Found = ValueEntry & { place: number; atMs: number; seq?: number; costId?: number };

interface Search extends Snapshot {
  query: EntriesQuery;
  sku?: SkuRow;
  period: Period;
  count: number;
}

export const readValueEntries = defineRead(
  { input: EntriesQuery, role: "viewer", ownDeadline: true },
  (context, caller, query): Promise<Result<ValueEntries>> =>
    context.heavy.run(caller, ({ pause }) =>
      orUnavailable(
        context,
        () => findEntries({ db: context.dbOf(caller.shop), shopId: caller.shop.id, pause }, query),
        DEADLINE_MS,
      ),
    ),
);

async function findEntries(books: Snapshot, query: EntriesQuery): Promise<Result<ValueEntries>> {
  const [{ db, shopId }, { figure, cursor }] = [books, query];
  const asked = periodOf(query);
  if (!asked.ok) return asked;
  const sku = query.sku === undefined ? undefined : await findSku(db, shopId, query.sku);
  if (query.sku !== undefined && !sku)
    return { ok: false, code: "sku_not_found", lines: [{ sku: query.sku, code: "sku_not_found" }] };
  let period: Period = asked;
  if (figure === "opening") period = { untilMs: asked.fromMs ?? 0 };
  if (figure === "closing") period = { untilMs: asked.untilMs };

  const limit = figure ? SCREEN_ROWS : COST_ROWS;
  const search = { ...books, query, sku, period, count: limit + 1 };
  let [beforeSeq = Number.MAX_SAFE_INTEGER, beforeId = Number.MAX_SAFE_INTEGER] = cursor?.split(".").map(Number) ?? [];
  const [rows, costs] = [await findRows(search, beforeSeq), await findCosts(search, beforeId)];
  const page: Found[] = [];
  while (page.length < limit) {
    const [row, cost] = [rows[0], costs[0]];
    const isRowLater = row && (!cost || (row.atMs - cost.atMs || row.place - cost.place) > 0);
    const next = (isRowLater ? rows : costs).shift();
    if (!next) break;
    page.push(next);
    [beforeSeq, beforeId] = [next.seq ?? beforeSeq, next.costId ?? beforeId];
  }
  const names = await nameSkus(db, shopId, [...new Set(page.map(({ sku }) => sku))]);
  return {
    ok: true,
    currency: await findCurrency(db, shopId),
    items: page.map(({ place: _, atMs: _at, seq: _seq, costId: _id, ...entry }) => ({
      ...entry,
      sku: names.get(entry.sku)?.code ?? entry.sku,
    })),
    nextCursor: rows.length + costs.length > 0 ? `${beforeSeq}.${beforeId}` : null,
  };
}

function isFlow(figure: EntriesQuery["figure"]): boolean {
  return figure !== undefined && figure !== "opening" && figure !== "closing" && figure !== "revalued";
}

function ofSku({ shopId, sku }: Search): string {
  return `shop_id = ${shopId}${sku ? ` AND sku_key = ${escapeValue(sku.key)}` : ""}`;
}

async function findRows(search: Search, beforeSeq: number): Promise<Found[]> {
  const { db, shopId, pause, sku, period, count, query } = search;
  const { figure, reason } = query;
  const wanted = [IS_VALUED];
  if (!figure) wanted.push(MOVES_COST);
  if (figure === "revalued") wanted.push("revalued <> 0");
  if (isFlow(figure)) wanted.push(`${ROW_FIGURE} = '${figure}'`);
  if (figure === "lost" && reason) wanted.push(`${LOSS_REASON} = '${reason}'`);
  const isByKind = !figure && (sku?.version ?? 0) > MANY_ROWS;
  const index = isByKind ? "by_cause" : sku ? "by_sku" : "PRIMARY";

  const found: Found[] = [];
  for (const [fromSeq, untilSeq] of (await seqRangesOf(db, shopId, period.fromMs, period.untilMs)).reverse()) {
    for (let before = Math.min(untilSeq, beforeSeq); before > fromSeq && found.length < count; ) {
      await pause();
      const rest = `ledger FORCE INDEX (${index}) WHERE ${ofSku(search)} AND seq < ${before}`;
      const stretch = `SELECT seq FROM ${rest} AND seq >= ${fromSeq} ORDER BY seq DESC LIMIT 1 OFFSET ${SEARCHED_ROWS}`;
      const [[firstSeq = fromSeq] = []] = isByKind ? [] : await selectRows<[number]>(search, stretch);
      const rows = await selectRows(
        search,
        `SELECT ${OWNED_CHANGE}, ${ROW_VALUE}, ${ROW_UNIT_COST}, ${ROW.sql} FROM ${rest} AND seq >= ${firstSeq}
          AND ${wanted.join(" AND ")} ORDER BY seq DESC LIMIT ${count - found.length}`,
      );
      found.push(...rows.map((row) => describeRow(row, figure)));
      before = firstSeq;
    }
  }
  return found;
}

function describeRow([change, amount, unitCost, ...columns]: unknown[], figure: EntriesQuery["figure"]): Found {
  const { seq, atMs, skuKey, reference, revalued, ...row } = ROW.parse(columns);
  const [own, besides] = [toMinorOrNull(amount as string | null), toMinor(revalued ?? "0")];
  let [units, value] = [Number(change), own === null ? null : own + besides];
  if (figure === "revalued") [units, value] = [0, besides];
  if (figure && isFlow(figure)) [units, value] = [signOf(figure) * units || 0, own && BigInt(signOf(figure)) * own];
  return {
    ...row,
    ...{ id: `${seq}`, seq, place: seq, atMs, at: new Date(atMs).toISOString(), sku: skuKey },
    deliveryId: OF_DELIVERIES.includes(row.kind) ? reference : null,
    units,
    value: fromMinorOrNull(value),
    unitCost: unitCost as string | null,
  };
}

async function findCosts(search: Search, beforeId: number): Promise<Found[]> {
  const { sku, period, count, query } = search;
  const part = query.figure && COST_CHANGE_IN[query.figure];
  if (isFlow(query.figure) && !part) return [];
  const amount = part ?? "revalued";
  const rows = await selectRows(
    search,
    `SELECT ${amount}, ${COST.sql} FROM cost_changes FORCE INDEX (${sku ? "by_sku" : "PRIMARY"})
      WHERE ${ofSku(search)} AND id < ${beforeId} AND ${withinPeriod(period)}
      AND (${amount} <> 0 ${query.figure ? "" : "OR cause = 'person'"}) ORDER BY id DESC LIMIT ${count}`,
  );
  return rows.map(([value, ...values]) => {
    const { id, atMs, skuKey, cause, afterSeq, actor, owned, worth, unitCost } = COST.parse(values);
    return {
      ...{ id: `cost-${id}`, costId: id, place: afterSeq + 0.5, atMs, at: new Date(atMs).toISOString(), sku: skuKey },
      ...{ kind: cause, reason: null, actor, orderId: null, deliveryId: null, lots: null },
      ...{ units: 0, value: value as string | null, owned, worth, unitCost },
    };
  });
}
