// Finds a count, an adjustment, a move or an import in the history, with what has been undone of it.
import { and, between, desc, eq, gte, inArray, like, or } from "drizzle-orm";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { findImportOfPreview } from "../../db/queries/imports/imports";
import { type LedgerRow, ledgerEntry } from "../../db/queries/ledger/ledger";
import { firstSeqSince } from "../../db/queries/ledger/times";
import { ledger, stepHeaders } from "../../db/schema/ledger";
import { SEQ_CURSOR_PATTERN } from "../../stock/cursor";
import { importedFileOf, importOfStep, importStepId } from "../../stock/imports/note";
import { HOUR_MS, MAX_STEP_ROWS } from "../../stock/limits";
import { isUndoable, type LedgerEntry } from "../../stock/records/ledger";

export interface Change {
  first: LedgerRow;
  /** Of an import. */
  previewId?: string;
  /** The `seq` of each, newest first. Only an import has several. */
  steps: number[];
}

/** `step` is a step's `seq`, or else the reference of any step of an import. */
export async function findChange(db: Database, shopId: number, step: string): Promise<Change | undefined> {
  const named = importOfStep(step);
  const steps = named ? await findImportSteps(db, shopId, named) : SEQ_CURSOR_PATTERN.test(step) ? [Number(step)] : [];
  const rows = await readRows(db, shopId, steps.slice(-1));
  const [first] = rows;
  // An import's step may have made SKUs with no units.
  if (!first || !rows.some((row) => row.kind === "create" || isUndoable(ledgerEntry(row)))) return undefined;
  const previewId = importedFileOf(first.note ?? "") === undefined ? undefined : importOfStep(first.reference ?? "");
  return { first, previewId, steps: previewId && !named ? await findImportSteps(db, shopId, previewId) : steps };
}

async function findImportSteps(db: Database, shopId: number, previewId: string): Promise<number[]> {
  const record = await findImportOfPreview(db, shopId, previewId);
  // The record has the server's time, and the ledger Redis's.
  const fromSeq = record ? await firstSeqSince(db, shopId, record.startedAtMs - HOUR_MS) : 0;
  const rows = await db
    .select({ seq: ledger.seq })
    .from(ledger, { forceIndex: "by_cause" })
    .where(
      and(
        eq(ledger.shopId, shopId),
        inArray(ledger.kind, ["create", "set", "adjust"]),
        inArray(ledger.reason, ["count", "received"]),
        gte(ledger.seq, fromSeq),
        eq(ledger.seq, ledger.stepSeq),
        like(ledger.reference, importStepId(previewId, "%")),
      ),
    )
    .orderBy(desc(ledger.seq));
  return rows.map(({ seq }) => seq);
}

export async function readStep(
  db: Database,
  shopId: number,
  step: number,
): Promise<{ rows: LedgerRow[]; undos: LedgerRow[] }> {
  const [rows, headers] = await Promise.all([readRows(db, shopId, [step]), findUndos(db, shopId, [`${step}`])]);
  return {
    rows,
    undos: await readRows(
      db,
      shopId,
      headers.map(({ seq }) => seq),
    ),
  };
}

function findUndos(db: Database, shopId: number, steps: string[]): Promise<{ seq: number; step: string }[]> {
  return db
    .select({ seq: stepHeaders.seq, step: stepHeaders.subjectId })
    .from(stepHeaders, { forceIndex: "by_subject" })
    .where(
      and(eq(stepHeaders.shopId, shopId), inList(stepHeaders.subjectId, steps), eq(stepHeaders.type, "stock.undone")),
    );
}

async function readRows(db: Database, shopId: number, steps: number[]): Promise<LedgerRow[]> {
  if (steps.length === 0) return [];
  const ofEach = steps.map((seq) => and(between(ledger.seq, seq, seq + MAX_STEP_ROWS), eq(ledger.stepSeq, seq)));
  return db
    .select()
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(eq(ledger.shopId, shopId), or(...ofEach)))
    .orderBy(ledger.seq);
}

/** Marks the entries whose step has been undone, in whole or in part. */
export async function markUndone<Entry extends LedgerEntry>(
  db: Database,
  shopId: number,
  entries: Entry[],
): Promise<Entry[]> {
  const steps = [...new Set(entries.filter(isUndoable).map(({ step }) => step))];
  const undone = new Set(steps.length > 0 ? (await findUndos(db, shopId, steps)).map(({ step }) => step) : []);
  return entries.map((entry) => (undone.has(entry.step) ? { ...entry, undone: true } : entry));
}
