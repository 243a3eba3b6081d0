import { and, eq, sql } from "drizzle-orm";
import { plainRows } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { selection } from "../../db/driver/rows";
import { type LedgerRow, placeOf } from "../../db/queries/ledger/ledger";
import { type OrderRow, rowsOfSteps, seqsOfStep } from "../../db/queries/orders/orders";
import { ledger, stepHeaders } from "../../db/schema/ledger";
import { areSameParts, gatherBundles, type PartsChange } from "../../stock/order-bundles";
import type { Part } from "../../stock/records/bundle";
import { formatExpiry } from "../../stock/records/order";
import type { OrderStep } from "../../stock/views/orders";
import { groupBy } from "../../util/group-by";
import { leadingWithin } from "../../util/leading-within";

type StepHeader = typeof stepHeaders.$inferSelect;
type Units = Map<string, number>;

const LEDGER_ROW = selection(ledger);
/** The ledger rows and amended lines of one timeline. */
const MAX_ROWS = 10_000;

/** The latest steps, oldest first, and how many came before them. Lines name SKUs by `skuKey`. */
export async function readTimeline(
  db: Database,
  order: OrderRow,
): Promise<{ steps: OrderStep[]; earlierSteps: number }> {
  const latest = leadingWithin(order.steps.toReversed(), MAX_ROWS, (step) => {
    const [first, last] = seqsOfStep(step, order);
    return Math.max(last - first + 1, order.lines.length);
  });
  const within = sql.raw(rowsOfSteps([{ ...order, steps: latest }]));
  const [rows, amendments] = await Promise.all([
    plainRows(
      db,
      db
        .select()
        .from(ledger, { forceIndex: "PRIMARY" })
        .where(and(within, eq(ledger.orderId, order.id)))
        .orderBy(ledger.seq),
    ).then((all) => all.map((values) => LEDGER_ROW.parse(values))),
    db
      .select()
      .from(stepHeaders, { forceIndex: "PRIMARY" })
      .where(and(within, eq(stepHeaders.subjectId, order.id), eq(stepHeaders.type, "order.amended"))),
  ]);
  const rowsOf = groupBy(rows, ({ stepSeq }) => stepSeq);
  const bySeq = new Map<number, LedgerRow[] | StepHeader>(rowsOf);
  // An amendment's rows do not say which lines it changed: one that holds an expired order again reserves all of it.
  for (const header of amendments) bySeq.set(header.seq, header);

  const undone = new Map<number, number>();
  for (const { mends, quantity } of rows) if (mends !== null) undone.set(mends, (undone.get(mends) ?? 0) + quantity);

  const wanted: Units = new Map();
  const steps = [...bySeq]
    .sort(([a], [b]) => a - b)
    .flatMap(([, step]) =>
      Array.isArray(step) ? plainStep(step, wanted, undone) : amendmentStep(step, rowsOf.get(step.seq) ?? [], wanted),
    );
  const earlierSteps = order.steps.length - latest.length;
  // What the order wanted before it is among the steps that were not read.
  const first = earlierSteps > 0 && steps.find((step) => step.kind === "amend");
  if (first) first.lines = null;
  return { steps, earlierSteps };
}

/** `undone` has units by the `seq` of their row. */
function plainStep(rows: LedgerRow[], wanted: Units, undone: Map<number, number>): OrderStep | [] {
  const [first] = rows;
  if (!first) return [];
  const { atMs, kind, actor, reference } = first;
  const sign = kind === "reserve" ? 1 : kind === "cancel" ? -1 : 0;
  // Only the rows can tell how many bundles it was, since the order may have had them with other parts since.
  const isCounted = sign !== 0 || kind === "expire" || kind === "pay";
  const lines = rows.map((row) => ({
    sku: row.skuKey,
    quantity: row.quantity,
    location: placeOf(row).location,
    undone: undone.get(row.seq),
    bundle: row.bundleKey ?? undefined,
    bundles: (isCounted && row.bundles) || undefined,
    waiting: (kind === "reserve" && row.waitingChange) || undefined,
  }));
  for (const { sku, quantity } of gatherBundles(lines, new Map()))
    wanted.set(sku, (wanted.get(sku) ?? 0) + sign * quantity);
  return { at: new Date(atMs).toISOString(), kind, actor, id: reference ?? undefined, lines };
}

function amendmentStep({ atMs, actor, facts }: StepHeader, rows: LedgerRow[], wanted: Units): OrderStep {
  const now = new Map(facts.lines);
  const changes = [...new Set([...wanted.keys(), ...now.keys()])]
    .map((sku) => ({ sku, before: wanted.get(sku) ?? 0, after: now.get(sku) ?? 0 }))
    .filter(({ before, after }) => before !== after);
  for (const { sku, after } of changes) wanted.set(sku, after);
  const { expiresAtMs = 0, earlierExpiresAtMs = 0 } = facts;
  const until = expiresAtMs !== earlierExpiresAtMs && formatExpiry(expiresAtMs);
  const hold = until ? { until, isLater: expiresAtMs > earlierExpiresAtMs } : undefined;
  return { at: new Date(atMs).toISOString(), kind: "amend", actor, lines: changes, newParts: swapsIn(rows), hold };
}

/** The bundles that an amendment gave up with some parts and took with others. */
function swapsIn(rows: LedgerRow[]): PartsChange[] {
  return [...groupBy(rows, ({ bundleKey }) => bundleKey)].flatMap(([sku, own]) => {
    const partsIn = (kind: LedgerRow["kind"]): Part[] =>
      own.flatMap((row) =>
        row.kind === kind && row.bundles ? { sku: row.skuKey, quantity: row.quantity / row.bundles } : [],
      );
    const [before, after] = [partsIn("cancel"), partsIn("reserve")];
    return sku && before.length > 0 && after.length > 0 && !areSameParts(before, after) ? { sku, before, after } : [];
  });
}
