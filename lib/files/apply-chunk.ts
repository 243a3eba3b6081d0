import type { Caller, Engine } from "../engine/types";
import type { ImportMode, ImportRow, RowProblem } from "../stock/imports";
import type { LineProblem, Result, SkusResult } from "../stock/results";
import { skuKey } from "../stock/sku";

export interface Chunk {
  /** The same on every try of this chunk, so that the engine applies its counts once. */
  id: string;
  note: string;
  mode: ImportMode;
  /** Rows that turn out to be refused are changed in place. */
  rows: ImportRow[];
  /** Called after each such change and before the next send, so that a later try sends exactly what this one did. */
  save(): Promise<void>;
  /** The actual that an earlier try created each of these SKUs with. */
  findCreated(keys: string[]): Promise<Map<string, number>>;
}

/** Applies what is still true of the chunk's rows, and refuses the rest. Safe to repeat. */
export async function applyChunk(engine: Engine, caller: Caller, chunk: Chunk): Promise<Result> {
  const { id, note, rows } = chunk;
  const isAdding = chunk.mode === "add";
  const reason = isAdding ? "received" : "count";
  const withOutcome = (outcome: ImportRow["outcome"]): ImportRow[] => rows.filter((row) => row.outcome === outcome);

  /** For rows that this call will not write: each stands only if its SKU already has the file's count. */
  async function settle(unsent: ImportRow[]): Promise<Result> {
    if (unsent.length === 0) return { ok: true };
    const live = await engine.readSkus(caller.shop, unsent.map(keyOf));
    if (!live.ok) return live;
    let changed = false;
    for (const row of unsent) {
      const sku = live.skus.get(keyOf(row));
      const planned = row.outcome;
      if (!sku || sku.archived || isAdding) refuse(row, { kind: "gone" });
      else if (sku.actual === row.after) Object.assign(row, { outcome: "unchanged", before: sku.actual });
      else if (row.outcome === "created") refuse(row, { kind: "created_since" });
      else refuse(row, { kind: "stale", expected: row.before ?? 0, actual: sku.actual });
      changed ||= row.outcome !== planned;
    }
    if (changed) await chunk.save();
    return { ok: true };
  }

  /** Creating takes no id, so a look at each SKU tells what is left to do. Each round leaves less, so this ends. */
  async function createSkus(): Promise<Result> {
    for (;;) {
      const planned = withOutcome("created");
      if (planned.length === 0) return { ok: true };
      const live = await engine.readSkus(caller.shop, planned.map(keyOf));
      if (!live.ok) return live;
      const isToDo = (row: ImportRow): boolean => {
        const sku = live.skus.get(keyOf(row));
        // An archived SKU comes back only where the preview said so.
        return !sku || (sku.archived && row.restored === true);
      };
      // Units are added to a SKU whoever made it.
      const present = isAdding ? [] : planned.filter((row) => !isToDo(row));
      const ours = present.length > 0 ? await chunk.findCreated(present.map(keyOf)) : undefined;
      const settled = await settle(present.filter((row) => ours?.get(keyOf(row)) !== row.after));
      if (!settled.ok) return settled;

      const skus = planned.filter(isToDo).map((row) => {
        const { sku: code, variant: name, after = 0, productId = "", product: productName } = row;
        const actual = isAdding ? (live.skus.get(keyOf(row))?.actual ?? 0) : after;
        return { code, name, actual, productId, productName };
      });
      if (skus.length === 0) return { ok: true };
      const result = await engine.createSkus(caller, { skus, reason, note });
      if (result.ok || result.code !== "sku_exists") return result;
    }
  }

  function sendChanges(lines: ImportRow[]): Promise<SkusResult> {
    const changes = lines.map(({ sku, by, after = 0, before = 0 }) =>
      by === undefined ? { sku, actual: after, expectedActual: before } : { sku, by },
    );
    return engine.changeStock(caller, { id, reason, note, changes });
  }

  /** The engine takes all lines or none. Each round drops at least one, so this ends. */
  async function changeSkus(): Promise<Result> {
    for (;;) {
      const lines = isAdding ? rows.filter((row) => row.by && !row.problem) : withOutcome("changed");
      if (lines.length === 0) return { ok: true };
      const result = await sendChanges(lines);
      if (result.ok) {
        if (isAdding && !result.replayed && noteTotals(lines, result.skus)) await chunk.save();
        return result;
      }
      // Another run of this preview got there first, with other lines dropped.
      if (result.code === "id_reused") return isAdding ? { ok: true } : settle(lines);
      if (!("lines" in result) || !result.lines?.length) return result;

      const problems = new Map<string, LineProblem>(result.lines.map((line) => [skuKey(line.sku), line]));
      const failed = lines.filter((row) => problems.has(keyOf(row)));
      for (const row of failed) {
        const line = problems.get(keyOf(row));
        if (line?.code === "below_pending")
          refuse(row, { kind: line.code, requested: line.requested, pending: line.pending });
        if (line?.code === "invalid_request") refuse(row, { kind: "too_big", max: line.max });
      }
      const settled = await settle(failed.filter((row) => !row.problem));
      if (!settled.ok) return settled;
      await chunk.save();
    }
  }

  const unchanged = await settle(withOutcome("unchanged").filter((row) => row.after !== undefined));
  if (!unchanged.ok) return unchanged;
  const created = await createSkus();
  return created.ok ? changeSkus() : created;
}

/** Units are added to whatever the actual has become. True if that differs from the preview's. */
function noteTotals(lines: ImportRow[], skus: { code: string; actual: number }[]): boolean {
  const actuals = new Map(skus.map(({ code, actual }) => [skuKey(code), actual]));
  const moved = lines.filter((row) => actuals.get(keyOf(row)) !== row.after);
  for (const row of moved) {
    row.after = actuals.get(keyOf(row)) ?? 0;
    row.before = row.after - (row.by ?? 0);
  }
  return moved.length > 0;
}

function keyOf(row: ImportRow): string {
  return skuKey(row.sku);
}

function refuse(row: ImportRow, problem: RowProblem): void {
  row.outcome = "refused";
  row.problem = problem;
}
