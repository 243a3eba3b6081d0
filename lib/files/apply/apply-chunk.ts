import type { Engine } from "../../engine/engine";
import type { Caller, LiveSku, NewSku, PricedChange } from "../../engine/types";
import { type ImportRow, keyOfRow as keyOf, type RowProblem } from "../../stock/imports";
import type { ImportMode } from "../../stock/imports/options";
import type { Lot } from "../../stock/numbers/money";
import { MAIN, unitsByLocation } from "../../stock/records/location";
import { type SkuStock, skuKey } from "../../stock/records/sku";
import { type Result, UNAVAILABLE } from "../../stock/results";

export interface Chunk {
  /** The same on every try of this chunk, so that the engine applies its counts once. */
  id: string;
  note: string;
  mode: ImportMode;
  /** Rows that turn out to be refused are changed in place. */
  rows: ImportRow[];
  /** Called after each such change and before the next send, so that a later try sends exactly what this one did. */
  save(): Promise<void>;
  /** Gives the key that each of these codes leads to by now. */
  findKeys(codes: string[]): Promise<(code: string) => string>;
  /** The actual that an earlier try created each of these SKUs with. */
  findCreated(keys: string[]): Promise<Map<string, number>>;
}

/** Applies what is still true of the chunk's rows, and refuses the rest. Safe to repeat. */
export async function applyChunk(engine: Engine, caller: Caller, chunk: Chunk): Promise<Result> {
  const { id, note, rows } = chunk;
  const isAdding = chunk.mode === "add";
  const reason = isAdding ? "received" : "count";
  const withOutcome = (outcome: ImportRow["outcome"]): ImportRow[] => rows.filter((row) => row.outcome === outcome);

  /** A code may have passed to another SKU since the preview. */
  async function refuseRecoded(): Promise<void> {
    const taken = rows.filter(({ problem }) => !problem);
    const keyNow = await chunk.findKeys(taken.map(({ sku }) => sku));
    const recoded = taken.filter((row) => keyNow(row.sku) !== keyOf(row));
    for (const row of recoded) refuse(row, { kind: "recoded" });
    if (recoded.length > 0) await chunk.save();
  }

  /** The engine answers with a SKU's code as it is now, which need not be the row's. */
  async function byKey<Item>(items: Item[], codeOf: (item: Item) => string): Promise<Map<string, Item>> {
    const sent = new Map(rows.filter(({ problem }) => !problem).map((row) => [skuKey(row.sku), keyOf(row)]));
    const keyNow = await chunk.findKeys(items.map(codeOf).filter((code) => !sent.has(skuKey(code))));
    return new Map(items.map((item) => [sent.get(skuKey(codeOf(item))) ?? keyNow(codeOf(item)), item]));
  }

  /** For rows that this call will not write: each stands only if its SKU already has the file's count. */
  async function settle(unsent: ImportRow[]): Promise<Result> {
    if (unsent.length === 0) return { ok: true };
    const live = await engine.readSkus(caller.shop, unsent.map(keyOf));
    if (!live.ok) return live;
    let changed = false;
    for (const row of unsent) {
      const sku = live.skus.get(keyOf(row));
      const planned = JSON.stringify(row);
      if (!sku || sku.archived || isAdding) refuse(row, { kind: "gone" });
      else settleRow(row, sku);
      changed ||= JSON.stringify(row) !== planned;
    }
    if (changed) await chunk.save();
    return { ok: true };
  }

  /** Creating takes no id, so a look at each SKU tells what is left to do. Each round leaves less, so this ends. */
  async function createSkus(): Promise<Result> {
    for (;;) {
      // A bundle comes back from the archive once it has its new parts.
      const planned = withOutcome("created").filter(({ restored, recipe }) => !(restored && recipe));
      if (planned.length === 0) return { ok: true };
      const live = await engine.readSkus(caller.shop, planned.map(keyOf));
      if (!live.ok) return live;
      const bundled = planned.filter((row) => !row.recipe && live.skus.get(keyOf(row))?.parts);
      if (bundled.length > 0) {
        for (const row of bundled) refuse(row, { kind: "bundle_count" });
        await chunk.save();
        continue;
      }
      const isToDo = (row: ImportRow): boolean => {
        const sku = live.skus.get(keyOf(row));
        // An archived SKU comes back only where the preview said so.
        return !sku || (sku.archived && row.restored === true);
      };
      // Units are added to a SKU whoever made it.
      const present = isAdding ? [] : planned.filter((row) => !isToDo(row));
      const ours = present.length > 0 ? await chunk.findCreated(present.map(keyOf)) : undefined;
      const settled = await settle(present.filter((row) => ours?.get(keyOf(row)) !== unitsAtMain(row, "after")));
      if (!settled.ok) return settled;

      const skus = planned.filter(isToDo).map((row) => {
        const { sku: code, variant: name, productId = "", product: productName } = row;
        const owned = row.levels ? unitsAtMain(row, "before") : (live.skus.get(keyOf(row))?.actual ?? 0);
        const actual = isAdding ? owned : unitsAtMain(row, "after");
        return { code, name, actual, unitCost: firstCostOf(row), productId, productName };
      });
      if (skus.length === 0) return { ok: true };
      const result = await createInParts(skus);
      if (result.ok || result.code !== "sku_exists") return result;
      await refuseRecoded();
    }
  }

  /** An archived SKU takes a ledger row for each location that it had units at. */
  async function createInParts(skus: NewSku[]): Promise<Result> {
    for (let [first, count] = [0, skus.length]; first < skus.length; ) {
      const result = await engine.createSkus(caller, {
        skus: skus.slice(first, first + count),
        reason,
        note,
        reference: id,
      });
      if (result.ok) first += count;
      else if (result.code === "too_many_rows") count = result.fits;
      else return result;
    }
    return { ok: true };
  }

  /** The engine takes all lines or none. Each round drops at least one, so this ends. */
  async function changeSkus(): Promise<Result> {
    for (;;) {
      const lines = rows.filter((row) => changesOf(row).length > 0);
      if (lines.length === 0) return { ok: true };
      const result = await engine.changeStock(caller, { id, reason, note, changes: lines.flatMap(changesOf) });
      if (result.ok) {
        const isAdded = isAdding && !result.replayed;
        if (isAdded && noteTotals(lines, await byKey(result.skus, ({ code }) => code))) await chunk.save();
        return result;
      }
      // Another run of this preview got there first, with other lines dropped.
      if (result.code === "id_reused") return isAdding ? { ok: true } : settle(lines);
      if (result.code === "location_not_found") {
        const isThere = (row: ImportRow): boolean =>
          row.levels?.some(({ location }) => location === result.id) ?? false;
        for (const row of lines.filter(isThere)) refuse(row, { kind: "unknown_location", text: result.id });
        await chunk.save();
        continue;
      }
      if (!("lines" in result) || !result.lines?.length) return result;

      const problems = await byKey(result.lines, ({ sku }) => sku);
      const failed = lines.filter((row) => problems.has(keyOf(row)));
      // A code has changed hands just now. The next try sees that.
      if (failed.length === 0) return UNAVAILABLE;
      for (const row of failed) {
        const line = problems.get(keyOf(row));
        if (line?.code === "below_pending")
          refuse(row, { kind: line.code, requested: line.requested, pending: line.pending });
        if (line?.code === "sku_is_bundle") refuse(row, { kind: "bundle_count" });
        if (line?.code === "location_required") refuse(row, { kind: "no_location" });
        if (line?.code === "invalid_request") refuse(row, { kind: "too_big", max: line.max });
      }
      const settled = await settle(failed.filter((row) => !row.problem));
      if (!settled.ok) return settled;
      await chunk.save();
    }
  }

  await refuseRecoded();
  const matching = [...withOutcome("unchanged"), ...withOutcome("changed")].filter(
    (row) => changesOf(row).length === 0,
  );
  const unchanged = await settle(matching.filter((row) => row.after !== undefined && !isAdding));
  if (!unchanged.ok) return unchanged;
  const created = await createSkus();
  return created.ok ? changeSkus() : created;
}

/** A new SKU is created with its units at `main`, and gets the others afterwards. */
function changesOf(row: ImportRow): PricedChange[] {
  const { sku, outcome, problem, levels, before = 0, after = before, by, paid = [] } = row;
  if (problem) return [];
  const unitCost = firstCostOf(row);
  const unplaced = paid.map((lot) => ({ ...lot }));
  return (levels ?? [{ location: undefined, before, after, by }]).flatMap((level): PricedChange[] => {
    const place = level.location === undefined ? { sku } : { sku, location: level.location };
    if (level.by !== undefined)
      return level.by === 0 ? [] : [{ ...place, by: level.by, lots: takeLots(unplaced, level.by) }];
    const isDone = level.after === level.before || (outcome === "created" && (level.location ?? MAIN) === MAIN);
    const lots = unitCost && level.before === 0 ? [{ units: level.after, unitCost }] : undefined;
    return isDone ? [] : [{ ...place, actual: level.after, expectedActual: level.before, lots }];
  });
}

/** A new SKU's first units come in at their cost, so that the books do not show them as worthless and then revalued. */
function firstCostOf({ outcome, restored, edit }: ImportRow): string | undefined {
  return outcome === "created" && !restored ? (edit?.unitCost ?? undefined) : undefined;
}

/** Takes up to so many units out of `lots`. A SKU has one cost, so it does not matter which location gets which. */
function takeLots(lots: Lot[], most: number): Lot[] | undefined {
  let left = most;
  const taken = lots.flatMap((lot) => {
    const units = Math.min(lot.units, left);
    if (units <= 0) return [];
    [lot.units, left] = [lot.units - units, left - units];
    return { ...lot, units };
  });
  return taken.length > 0 ? taken : undefined;
}

function unitsAtMain(row: ImportRow, when: "before" | "after"): number {
  return (row.levels ? row.levels.find(({ location }) => location === MAIN) : row)?.[when] ?? 0;
}

function settleRow(row: ImportRow, sku: LiveSku): void {
  const held = unitsByLocation(sku);
  const counts = row.levels?.map((level) => ({ ...level, actual: held.get(level.location) ?? 0 })) ?? [
    { before: row.before ?? 0, after: row.after, actual: sku.actual },
  ];
  const unmet = counts.filter(({ after, actual }) => actual !== after);
  const stale = counts.find(({ before, actual }) => actual !== before) ?? unmet[0];
  if (unmet.length === 0 || !stale) {
    Object.assign(row, {
      outcome: row.edit || row.newCode || row.recipe ? "changed" : "unchanged",
      before: sku.actual,
      after: sku.actual,
    });
    for (const level of row.levels ?? []) level.before = level.after;
  } else if (row.outcome === "created") refuse(row, { kind: "created_since" });
  else refuse(row, { kind: "stale", expected: stale.before, actual: stale.actual });
}

/** Units are added to whatever the actual has become. True if that differs from the preview's. */
function noteTotals(lines: ImportRow[], byKey: Map<string, SkuStock>): boolean {
  const moved = lines.filter((row) => byKey.get(keyOf(row))?.actual !== row.after);
  for (const row of moved) {
    const { actual = 0, levels } = byKey.get(keyOf(row)) ?? {};
    Object.assign(row, { after: actual, before: actual - (row.by ?? 0) });
    for (const level of row.levels ?? []) {
      level.after = levels?.find(({ location }) => location === level.location)?.units ?? level.after;
      level.before = level.after - (level.by ?? 0);
    }
  }
  return moved.length > 0;
}

function refuse(row: ImportRow, problem: RowProblem): void {
  row.outcome = "refused";
  row.problem = problem;
}
