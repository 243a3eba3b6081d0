import type { Caller, Engine } from "../engine/types";
import type { ImportRow, RowProblem } from "../stock/imports";
import type { LineProblem, Result, SkusResult } from "../stock/results";
import { skuKey } from "../stock/sku";

export interface Chunk {
  /** The same on every try of this chunk, so that the engine applies its counts once. */
  id: string;
  note: string;
  /** Rows that turn out to be refused are changed in place. */
  rows: ImportRow[];
  /** Called after each such change and before the next send, so that a later try sends exactly what this one did. */
  save(): Promise<void>;
}

/** Applies what is still true of the chunk's rows, and refuses the rest. Safe to repeat. */
export async function applyChunk(engine: Engine, caller: Caller, chunk: Chunk): Promise<Result> {
  const { id, note, rows } = chunk;

  /** For rows that this call will not write: each stands only if its SKU already has the file's count. */
  async function settle(unsent: ImportRow[]): Promise<Result> {
    if (unsent.length === 0) return { ok: true };
    const keys = unsent.map((row) => skuKey(row.sku));
    const live = await engine.readSkus(caller.shop, keys);
    if (!live.ok) return live;
    let changed = false;
    for (const row of unsent) {
      const sku = live.skus.get(skuKey(row.sku));
      const planned = row.outcome;
      if (!sku || sku.archived) refuse(row, { kind: "gone" });
      else if (sku.actual === row.after) Object.assign(row, { outcome: "unchanged", before: sku.actual });
      else if (row.outcome === "created") refuse(row, { kind: "created_since" });
      else refuse(row, { kind: "stale", expected: row.before ?? 0, actual: sku.actual });
      changed ||= row.outcome !== planned;
    }
    if (changed) await chunk.save();
    return { ok: true };
  }

  /** The engine takes all lines or none. Each round drops at least one, so this ends. */
  async function sendAll(
    outcome: "created" | "changed",
    send: (lines: ImportRow[]) => Promise<SkusResult>,
  ): Promise<Result> {
    for (;;) {
      const lines = rows.filter((row) => row.outcome === outcome);
      if (lines.length === 0) return { ok: true };
      const result = await send(lines);
      if (result.ok) return result;
      // Another run of this preview got there first, with other lines dropped.
      if (result.code === "id_reused") return settle(lines);
      if (!("lines" in result) || !result.lines?.length) return result;

      const problems = new Map<string, LineProblem>(result.lines.map((line) => [skuKey(line.sku), line]));
      const failed = lines.filter((row) => problems.has(skuKey(row.sku)));
      for (const row of failed) {
        const line = problems.get(skuKey(row.sku));
        if (line?.code === "below_pending")
          refuse(row, { kind: line.code, requested: line.requested, pending: line.pending });
      }
      const settled = await settle(failed.filter((row) => row.outcome === outcome));
      if (!settled.ok) return settled;
      await chunk.save();
    }
  }

  const unchanged = await settle(rows.filter((row) => row.outcome === "unchanged" && row.after !== undefined));
  if (!unchanged.ok) return unchanged;
  const created = await sendAll("created", (lines) => {
    const skus = lines.map(({ sku, variant, after = 0, productId = "", product }) => {
      return { code: sku, name: variant, actual: after, productId, productName: product };
    });
    return engine.createSkus(caller, { skus, reason: "count", note });
  });
  if (!created.ok) return created;
  return sendAll("changed", (lines) => {
    const changes = lines.map(({ sku, after = 0, before = 0 }) => ({ sku, actual: after, expectedActual: before }));
    return engine.changeStock(caller, { id, reason: "count", note, changes });
  });
}

function refuse(row: ImportRow, problem: RowProblem): void {
  row.outcome = "refused";
  row.problem = problem;
}
