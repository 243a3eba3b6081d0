import { z } from "zod";
import { Cost } from "../numbers/money";
import { MISSING_FATES } from "../records/delivery";
import { Count, Id, Line, LocationId, listOf, Name, Note, oncePerSku, Quantity } from ".";

export const ExpectedAt = z.union([z.iso.date(), z.iso.datetime({ offset: true })], {
  error: "Must be a day, as 2030-01-31, or an ISO 8601 time with a zone",
});

const OrderedLines = listOf(Line.extend({ unitCost: Cost.nullish() }))
  .superRefine(oncePerSku("sku"))
  .describe("A SKU may have a line for each cost, as where some units are free.");

const expectedVersion = Quantity.optional().describe("Refuses the change if the delivery's `version` is another.");

export const SendDelivery = z
  .strictObject({
    id: Id,
    to: LocationId,
    from: LocationId.nullish(),
    supplier: Name.nullish(),
    expectedAt: ExpectedAt.nullish(),
    note: Note.nullish(),
    lines: OrderedLines,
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

/** A line without `unitCost` keeps the one ordered, and null clears it. */
export const DeliveryAmendment = z
  .strictObject({ id: Id, lines: OrderedLines.optional(), expectedAt: ExpectedAt.nullish(), expectedVersion })
  .refine(({ lines, expectedAt }) => lines || expectedAt !== undefined, "Must have lines, expectedAt or both");
export type DeliveryAmendment = z.output<typeof DeliveryAmendment>;

/** `damaged` is the part of `quantity` that is set aside. `unitCost` takes the place of the one ordered. */
function receivedLines(quantity: z.ZodInt) {
  const line = Line.extend({ quantity, damaged: Count.optional(), unitCost: Cost.nullish() }).refine(
    ({ quantity, damaged = 0 }) => damaged <= quantity,
    { path: ["damaged"], error: "Must be at most the quantity" },
  );
  return listOf(line).superRefine(oncePerSku("sku"));
}

export const Receipt = z.strictObject({ id: Id, lines: receivedLines(Quantity).optional(), expectedVersion });
export type Receipt = z.output<typeof Receipt>;

/** A line without `damaged` or `unitCost` keeps the receipt's. */
export const Correction = z.strictObject({ id: Id, lines: receivedLines(Count), expectedVersion });
export type Correction = z.output<typeof Correction>;

export const CloseDelivery = z.strictObject({ missing: z.enum(MISSING_FATES).optional() });
export type CloseDelivery = z.output<typeof CloseDelivery>;
