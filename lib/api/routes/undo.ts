import { z } from "zod";
import { previewUndo, undoChange } from "../../services/undo/undo-change";
import { Id } from "../../stock/commands";
import { UndoChange } from "../../stock/views/undo";
import { type Route, route } from "../route";
import { Problem } from "../schemas";

const StepPath = z.object({ step: Id.describe("The `step` of one of its ledger entries.") });

export const UNDO_ROUTES: Route[] = [
  route({
    name: "previewUndo",
    method: "GET",
    path: "/steps/{step}/undo",
    summary: "See what an undo would do",
    description: "Of a count, an adjustment, a move, or the whole import that the step is a part of. Nothing changes.",
    params: StepPath,
    status: 200,
    answer: z.object({
      what: z.enum(["change", "move", "import"]),
      units: z.int().describe("Left to undo, over all lines."),
      possible: z.int().describe("As many of them as the stock allows."),
      lineCount: z.int(),
      lines: z
        .array(
          z.object({
            sku: z.string(),
            from: z.string().optional().describe("The location that the units would leave."),
            to: z.string().optional().describe("The one that they would come to."),
            units: z.int(),
            possible: z.int(),
            problem: Problem.shape.lines.unwrap().element.optional(),
          }),
        )
        .describe("The first 50, starting with those that have a problem."),
    }),
    refusals: ["not_found", "busy"],
    useCase: previewUndo,
    input: ({ params }) => params,
    present: ({ what, units, possible, lineCount, lines }) => ({
      ...{ what, units, possible, lineCount },
      lines: lines.map(({ name: _name, ...line }) => line),
    }),
  }),
  route({
    name: "undoChange",
    method: "POST",
    path: "/steps/{step}/undo",
    summary: "Undo a count, a move or an import",
    description:
      "Reverses its differences, so what has happened since stands. A second time, only what is left of it moves. " +
      "Of an import it undoes the units, and not the details.",
    params: StepPath,
    body: UndoChange.nullish(),
    example: { partly: false },
    status: 200,
    answer: z.object({
      units: z.int().describe("That this call took back."),
      left: z.int().describe("That `partly` could not."),
      archived: z.int().describe("SKUs."),
    }),
    refusals: [
      "not_found",
      "sku_not_found",
      "location_not_found",
      "location_short",
      "below_pending",
      "busy",
      "sku_is_bundle",
    ],
    useCase: undoChange,
    input: ({ params, body }) => ({ ...params, ...body }),
    present: ({ units, left, archived }) => ({ units, left, archived }),
  }),
];
