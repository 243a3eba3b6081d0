import { z } from "zod";
import { Cost } from "../numbers/money";
import { MISSING_FATES } from "../records/delivery";
import { Count, Id, Line, LocationId, listOf, Name, Note, oncePerSku } from ".";

const ExpectedAt = z.union([z.iso.date(), z.iso.datetime({ offset: true })], {
  error: "Must be a day, as 2030-01-31, or an ISO 8601 time with a zone",
});

export const SendDelivery = z
  .strictObject({
    id: Id,
    to: LocationId,
    from: LocationId.nullish(),
    supplier: Name.nullish(),
    expectedAt: ExpectedAt.nullish(),
    note: Note.nullish(),
    lines: listOf(Line.extend({ unitCost: Cost.nullish() })).superRefine(oncePerSku("sku")),
  })
  .refine(({ from, supplier }) => !from !== !supplier, {
    path: ["supplier"],
    error: "Must be given, or else `from`, but not both",
  })
  .refine(({ from, to }) => from !== to, {
    path: ["to"],
    error: "Must differ from `from`",
    params: { rule: "same_place" },
  })
  .refine(({ from, lines }) => !from || lines.every(({ unitCost }) => !unitCost), {
    path: ["lines"],
    error: "Must have no unitCost in a transfer, which changes no cost",
  });
export type SendDelivery = z.output<typeof SendDelivery>;

/** `damaged` is the part of `quantity` that is set aside. `unitCost` takes the place of the one ordered. */
const ReceivedLine = Line.extend({ damaged: Count.optional(), unitCost: Cost.nullish() }).refine(
  ({ quantity, damaged = 0 }) => damaged <= quantity,
  { path: ["damaged"], error: "Must be at most the quantity" },
);

export const Receipt = z.strictObject({
  id: Id,
  lines: listOf(ReceivedLine).superRefine(oncePerSku("sku")).optional(),
});
export type Receipt = z.output<typeof Receipt>;

export const CloseDelivery = z.strictObject({ missing: z.enum(MISSING_FATES).optional() });
export type CloseDelivery = z.output<typeof CloseDelivery>;
