import { z } from "zod";
import { MAX_LINES } from "../limits";
import { Cost } from "../numbers/money";
import { Count, Id, Line, LocationId, Name, Note, oncePerSku } from ".";

export const OfDraft = z.strictObject({ draftId: Id });

const Content = z
  .strictObject({
    to: LocationId,
    from: LocationId.nullable(),
    supplier: Name.nullable(),
    expectedAt: z.iso.date().nullable(),
    note: Note.nullable(),
    lines: z
      .array(Line.extend({ unitCost: Cost.nullable() }))
      .max(MAX_LINES)
      .superRefine(oncePerSku("sku")),
  })
  .refine(({ from, to }) => from !== to, {
    path: ["to"],
    error: "Must be another location",
    params: { rule: "same_place" },
  });

/**
 * `version` is the one that was edited: 0 for a new draft. `editor` names the page, which may save over its own later
 * version: a refused send has saved one without telling it.
 */
export const SaveDraft = OfDraft.extend({ version: Count, editor: Id, content: Content });
export type SaveDraft = z.output<typeof SaveDraft>;
