import { z } from "zod";
import { Id, type Line } from "../commands";
import type { Actor } from "../records/ledger";
import type { LineProblem } from "../results";

export const Partly = z.boolean().optional().describe("Goes as far as the stock allows, in place of refusing.");
/** `step` is as a ledger entry gives it. */
export const OfStep = z.strictObject({ step: Id });
export const UndoChange = z.strictObject({
  partly: Partly,
  archive: z.boolean().optional().describe("Also archives the SKUs that an import made, if nothing is left of them."),
});

/** Units that an undo takes `from` a location, puts `to` one, or both. */
export interface UndoLine {
  sku: string;
  name: string;
  from?: string;
  to?: string;
  units: number;
  /** As many of them as the stock allows, and why not all. */
  possible: number;
  problem?: LineProblem;
}

export interface UndoPreview {
  what: "change" | "move" | "import";
  at: string;
  actor: Actor;
  /** Of an import. */
  file: string | null;
  /** What is left to undo. Only the first few, starting with those that have a problem. */
  lines: UndoLine[];
  lineCount: number;
  /** Over all lines. */
  units: number;
  possible: number;
  /** What orders were given since, and would wait for again. Only the first few SKUs. */
  waitAgain: Line[];
  /** Some or all of it has been undone before. */
  wasUndone: boolean;
  /** The SKUs that an import made, and that are not archived. */
  created: number;
}

export interface FillingMend {
  what: UndoPreview["what"] | "receipt" | "return";
  /** The step to undo, or else the receipt's delivery or the return's order. */
  id: string;
  /** What undoing the step would take of the SKU. */
  takes?: { units: number; from: string };
}

/** A step that brought units of a SKU, of which so many were `given` to orders that waited and have not shipped. */
export interface FillingChange extends FillingMend {
  at: string;
  given: number;
}
