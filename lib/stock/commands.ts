import { z } from "zod";
import { REASONS } from "./ledger";
import {
  DEFAULT_HOLD_SECONDS,
  MAX_CHECKOUT_SHOPS,
  MAX_HOLD_SECONDS,
  MAX_ID_CHARACTERS,
  MAX_LINES,
  MAX_NAME_CHARACTERS,
  MAX_NOTE_CHARACTERS,
  MAX_QUANTITY,
} from "./limits";
import { skuKey } from "./sku";

// Control characters separate the parts of Redis fields, and half a surrogate pair has no UTF-8 form.
export const UNPRINTABLE = /[\p{Cc}\p{Cs}]/u;

/** Our own checks, named so that screens can word them. */
export const RULES = ["too_long", "unprintable", "repeated", "ends_too_early"] as const;
export type Rule = (typeof RULES)[number];

function printable(text: z.ZodString, maxCharacters: number): z.ZodString {
  return text
    .refine((value) => value.length <= maxCharacters || [...value].length <= maxCharacters, {
      error: `Must be at most ${maxCharacters} characters`,
      params: { rule: "too_long", max: maxCharacters },
    })
    .refine((value) => !UNPRINTABLE.test(value), {
      error: "Must be printable text on one line",
      params: { rule: "unprintable" },
    })
    .meta({ maxLength: maxCharacters });
}

export function wholeNumber(min: number, max: number): z.ZodInt {
  const error = `Must be a whole number from ${min} to ${max}`;
  return z.int({ error }).min(min, { error }).max(max, { error });
}

function listOf<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item).min(1, "Must not be empty").max(MAX_LINES, `Must have at most ${MAX_LINES} entries`);
}

function oncePerSku<Field extends string>(field: Field) {
  return (items: Record<Field, string>[], context: z.RefinementCtx): void => {
    const seen = new Set<string>();
    items.forEach((item, index) => {
      const key = skuKey(item[field]);
      if (seen.has(key)) {
        context.addIssue({
          code: "custom",
          path: [index, field],
          message: `${item[field]} is listed twice`,
          params: { rule: "repeated" },
        });
      }
      seen.add(key);
    });
  };
}

export const Id = printable(z.string().min(1, "Must not be empty"), MAX_ID_CHARACTERS);
export const SkuCode = printable(z.string().trim().min(1, "Must not be blank"), MAX_ID_CHARACTERS);
/** Of a write that makes a secret. It is random and never stored, and the secret is made from it. */
export const SecretRequestId = z.string().min(40).max(64);

export const Name = printable(z.string().trim().min(1, "Must not be blank"), MAX_NAME_CHARACTERS);
export const OptionalName = printable(z.string().trim(), MAX_NAME_CHARACTERS).optional();
const Note = z
  .string()
  .max(MAX_NOTE_CHARACTERS)
  .refine((value) => value.isWellFormed(), { error: "Must be valid Unicode text" });
export const Quantity = wholeNumber(1, MAX_QUANTITY);
export const Count = wholeNumber(0, MAX_QUANTITY);

// Objects are strict: a misspelt `holdSeconds` or `lines` must not silently mean the default.
const Line = z.strictObject({ sku: SkuCode, quantity: Quantity });
export type Line = z.output<typeof Line>;
const HoldSeconds = wholeNumber(1, MAX_HOLD_SECONDS).default(DEFAULT_HOLD_SECONDS);

export const CreateProduct = z.strictObject({
  name: Name,
  skus: listOf(z.strictObject({ code: SkuCode, name: OptionalName, actual: Count.default(0) })).superRefine(
    oncePerSku("code"),
  ),
});
export type CreateProduct = z.output<typeof CreateProduct>;

const StockChange = z.union(
  [
    z.strictObject({ sku: SkuCode, actual: Count, expectedActual: Count }),
    z.strictObject({ sku: SkuCode, by: wholeNumber(-MAX_QUANTITY, MAX_QUANTITY) }),
  ],
  { error: "Must be {sku, actual, expectedActual} or {sku, by}, with whole numbers" },
);
export type StockChange = z.output<typeof StockChange>;

export const ChangeStock = z.strictObject({
  id: Id,
  reason: z.enum(REASONS).default("correction"),
  note: Note.optional(),
  changes: listOf(StockChange).superRefine(oncePerSku("sku")),
});
export type ChangeStock = z.output<typeof ChangeStock>;

export const PlaceOrder = z.strictObject({
  id: Id,
  lines: listOf(Line),
  holdSeconds: HoldSeconds,
  paid: z.boolean().default(false),
  buyer: Id.nullish(),
  sale: Id.nullish(),
});
export type PlaceOrder = z.output<typeof PlaceOrder>;

/** A part cancellation or a return. */
export const OrderPart = z.strictObject({ id: Id, lines: listOf(Line) });
export type OrderPart = z.output<typeof OrderPart>;

export const Shipment = z.strictObject({ id: Id, lines: listOf(Line).optional() });
export type Shipment = z.output<typeof Shipment>;

export const Instant = z.iso.datetime({
  offset: true,
  error: "Must be an ISO 8601 time with a zone, as 2030-01-31T09:00:00Z",
});

export const CreateSale = z
  .strictObject({
    id: Id,
    sku: SkuCode,
    quota: Quantity,
    startsAt: Instant,
    endsAt: Instant,
    perBuyerLimit: Quantity.nullish(),
  })
  .refine((sale) => !(Date.parse(sale.endsAt) <= Date.parse(sale.startsAt)), {
    path: ["endsAt"],
    error: "Must be after startsAt",
    params: { rule: "ends_too_early" },
  });
export type CreateSale = z.output<typeof CreateSale>;

export const Checkout = z.strictObject({
  id: Id,
  lines: listOf(z.strictObject({ shopId: Id, sku: SkuCode, quantity: Quantity })).refine(
    (lines) => new Set(lines.map(({ shopId }) => shopId)).size <= MAX_CHECKOUT_SHOPS,
    `Must name at most ${MAX_CHECKOUT_SHOPS} shops`,
  ),
  holdSeconds: HoldSeconds,
});
export type Checkout = z.output<typeof Checkout>;
