// An undo reverses a change by its differences, so what has happened to the stock since then stands.
import type { Database } from "../../db/driver/database";
import { markImportUndone } from "../../db/queries/imports/imports";
import type { LedgerRow } from "../../db/queries/ledger/ledger";
import { findSkuRows, nameSkus, skuSlices } from "../../db/queries/skus";
import type { Caller, StockUndo } from "../../engine/types";
import type { Line } from "../../stock/commands";
import { importedFileOf } from "../../stock/imports/note";
import { MAX_LINES } from "../../stock/limits";
import { MAIN } from "../../stock/records/location";
import type { Refusal, Result, WriteResult } from "../../stock/results";
import { OfStep, UndoChange, type UndoPreview } from "../../stock/views/undo";
import { inChunks } from "../../util/in-chunks";
import { sumOf } from "../../util/sum-of";
import type { Context } from "../context";
import { heavy } from "../heavy/heavy-work";
import { orUnavailable } from "../or-unavailable";
import { nameShortOrders, withShortOrders } from "../orders/short-orders";
import { withOrdersWaitingAgain } from "../orders/wait-again";
import { SCREEN_ROWS } from "../page";
import { defineRead, defineWrite } from "../use-case";
import { type Change, findChange, readStep } from "./changes";
import { restoreCosts } from "./import-costs";
import { countSteps, type FittedLeg, legsLeft, refusalOfLegs, TrialStock } from "./legs";

const NO_CHANGE: Refusal = { ok: false, code: "not_found", what: "change" };
/** An import may have 200,000 rows. */
const DEADLINE_MS = 10 * 60_000;
/** Of one step, while orders keep taking the units that it had counted on. */
const MAX_TRIES = 3;

interface Survey {
  legs: FittedLeg[];
  waitAgain: Line[];
  wasUndone: boolean;
  /** The keys of the SKUs that an import made. */
  created: string[];
}

/** Units that this call took back, and those that are left. */
type Undone = { units: number; left: number; archived: number };

export const previewUndo = defineRead(
  { input: OfStep, role: "staff", key: "read", ownDeadline: true },
  heavy((context, caller: Caller, { step }: { step: string }) =>
    onChange<UndoPreview>(context, caller, step, async (db, change) => {
      const shopId = caller.shop.id;
      const { legs, waitAgain, wasUndone, created } = await survey(db, caller, change);
      const shown = [...legs.filter(({ problem }) => problem), ...legs.filter(({ problem }) => !problem)].slice(
        0,
        SCREEN_ROWS,
      );
      const [named, problems] = await Promise.all([
        nameSkus(
          db,
          shopId,
          shown.map(({ key }) => key),
        ),
        nameShortOrders(
          db,
          shopId,
          shown.flatMap(({ problem }) => problem ?? []),
        ),
      ]);
      const lines = shown.map(({ key, from, to, units, possible }, index) => {
        const { code: sku = key, name = "" } = named.get(key) ?? {};
        return { sku, name, from, to, units, possible, problem: problems[index] };
      });
      const { kind, atMs, actor, note } = change.first;
      return {
        ok: true,
        what: change.previewId ? "import" : kind === "move" ? "move" : "change",
        at: new Date(atMs).toISOString(),
        actor,
        file: importedFileOf(note ?? "") ?? null,
        ...{ lines, lineCount: legs.length, units: unitsIn(legs, "units"), possible: unitsIn(legs, "possible") },
        waitAgain: waitAgain.slice(0, SCREEN_ROWS),
        wasUndone,
        created: (await findUnarchived(db, shopId, created)).length,
      };
    }),
  ),
);

/** All of it, or nothing unless `partly`. An import goes step by step, and a repeat goes on with what is left. */
export const undoChange = defineWrite(
  { input: OfStep.extend(UndoChange.shape), role: "staff", key: "write" },
  heavy(
    (
      context,
      caller: Caller,
      { step, partly, archive }: { step: string; partly?: boolean; archive?: boolean },
    ): Promise<WriteResult<Undone>> =>
      onChange<Undone & { replayed: boolean }>(context, caller, step, async (db, change) => {
        const { legs, created } = await survey(db, caller, change);
        const refusal = (!partly || unitsIn(legs, "possible") === 0) && refusalOfLegs(legs);
        if (refusal) return withShortOrders(context, caller, refusal);

        const done = { units: 0, left: 0 };
        for (const each of change.steps) {
          await caller.pause?.();
          const result = await undoStep(context, caller, each, partly);
          if (!result.ok) return withShortOrders(context, caller, result);
          done.units += result.units;
          done.left += result.left;
        }
        const restored = await restoreCosts(context, caller, change.previewId);
        if (!restored.ok) return restored;
        if (change.previewId && done.left === 0) await markImportUndone(db, caller.shop.id, change.previewId);
        const emptied = await archiveEmptied(context, caller, archive ? created : []);
        return emptied.ok
          ? { ...emptied, ...done, replayed: done.units + restored.costs + emptied.archived === 0 }
          : emptied;
      }),
  ),
);

async function onChange<Value>(
  context: Context,
  { shop }: Caller,
  step: string,
  work: (db: Database, change: Change) => Promise<Result<Value>>,
): Promise<Result<Value>> {
  const db = context.dbOf(shop);
  // The short deadline of the first read is what tells a screen that MySQL is away.
  const found = await orUnavailable<{ change?: Change }>(context, async () => ({
    ok: true,
    change: await findChange(db, shop.id, step),
  }));
  if (!found.ok) return found;
  const { change } = found;
  return change ? orUnavailable(context, () => work(db, change), DEADLINE_MS) : NO_CHANGE;
}

async function survey(db: Database, { shop, pause }: Caller, { steps, previewId }: Change): Promise<Survey> {
  const [stock, found]: [TrialStock, Omit<Survey, "waitAgain">] = [
    new TrialStock(db, shop.id),
    { legs: [], wasUndone: false, created: [] },
  ];
  for (const step of steps) {
    await pause?.();
    const { rows, undos } = await readStep(db, shop.id, step);
    found.legs.push(...(await stock.fit(legsLeft(rows, undos))));
    found.wasUndone ||= undos.length > 0;
    if (previewId) found.created.push(...rows.filter(({ kind }) => kind === "create").map(({ skuKey }) => skuKey));
  }
  return { ...found, waitAgain: stock.waitingAgain() };
}

async function undoStep(
  context: Context,
  caller: Caller,
  step: number,
  partly: boolean | undefined,
): Promise<Result<Omit<Undone, "archived">>> {
  const [db, shopId] = [context.dbOf(caller.shop), caller.shop.id];
  for (let tries = 1; ; tries++) {
    const { rows, undos } = await readStep(db, shopId, step);
    const legs = await new TrialStock(db, shopId).fit(legsLeft(rows, undos));
    const refusal = !partly && refusalOfLegs(legs);
    if (refusal) return refusal;
    const [units, wanted] = [unitsIn(legs, "possible"), unitsIn(legs, "units")];
    if (units === 0) return { ok: true, units, left: wanted };
    const command = commandOf(rows[0] as LedgerRow, countSteps(undos), legs);
    const result = await withOrdersWaitingAgain(context, caller, step, () => context.engine.undoStock(caller, command));
    if (result.ok && !result.replayed) return { ok: true, units, left: wanted - units };
    // After a replay, someone else has undone it just now, and perhaps only in part.
    if (!result.ok && (!("lines" in result) || tries >= MAX_TRIES)) return result;
  }
}

function commandOf(
  { stepSeq: step, reference, reason }: LedgerRow,
  earlierUndos: number,
  fitted: FittedLeg[],
): StockUndo {
  const about = { step, earlierUndos, mended: reference ?? undefined, reason: reason ?? undefined };
  const legs = fitted.filter(({ possible }) => possible > 0);
  const { from, to } = legs[0] ?? {};
  if (from && to)
    return {
      ...about,
      from,
      to,
      lines: legs.map(({ key, possible, mends }) => ({ sku: key, quantity: possible, mends })),
    };
  const lines = legs.map(({ key, possible, mends, from, to }) => ({
    sku: key,
    location: from ?? to ?? MAIN,
    by: from ? -possible : possible,
    mends,
  }));
  return { ...about, lines };
}

function unitsIn(legs: FittedLeg[], field: "units" | "possible"): number {
  return sumOf(legs, (leg) => leg[field]);
}

async function findUnarchived(
  db: Database,
  shopId: number,
  keys: string[],
): Promise<{ code: string; isEmpty: boolean }[]> {
  const found: { code: string; isEmpty: boolean; isBundle: boolean }[] = [];
  for (const some of await skuSlices(db, shopId, keys)) {
    for (const { code, archived, actual, unsellable, incoming, parts } of await findSkuRows(db, shopId, some))
      if (!archived) found.push({ code, isEmpty: actual + unsellable + incoming === 0, isBundle: Boolean(parts) });
  }
  // A part cannot be archived before its bundle.
  return found.sort((a, b) => Number(b.isBundle) - Number(a.isBundle));
}

/** One that the engine will not archive, such as a sale's, stays. */
async function archiveEmptied(
  { dbOf, engine }: Context,
  caller: Caller,
  keys: string[],
): Promise<Result<{ archived: number }>> {
  const found = await findUnarchived(dbOf(caller.shop), caller.shop.id, keys);
  let archived = 0;
  for (let codes of inChunks(
    found.filter(({ isEmpty }) => isEmpty).map(({ code }) => code),
    MAX_LINES,
  )) {
    await caller.pause?.();
    while (codes.length > 0) {
      const result = await engine.archiveSkus(caller, codes);
      if (result.ok) break;
      const refused = new Set(
        "lines" in result ? result.lines?.map(({ sku }) => sku) : "sku" in result ? [result.sku] : [],
      );
      if (!codes.some((code) => refused.has(code))) return result;
      codes = codes.filter((code) => !refused.has(code));
    }
    archived += codes.length;
  }
  return { ok: true, archived };
}
