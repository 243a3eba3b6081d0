import { z } from "zod";
import { UNPRINTABLE } from "../codes/codes";
import {
  DEFAULT_HOLD_SECONDS,
  MAX_CHECKOUT_SHOPS,
  MAX_HOLD_SECONDS,
  MAX_ID_CHARACTERS,
  MAX_LINES,
  MAX_LOCATION_ID_CHARACTERS,
  MAX_LOCATIONS,
  MAX_NAME_CHARACTERS,
  MAX_NOTE_CHARACTERS,
  MAX_QUANTITY,
} from "../limits";
import { REASONS } from "../records/ledger";
import { LOCATION_ID, MAIN } from "../records/location";
import { skuKey } from "../records/sku";

/** Our own checks, named so that screens can word them. */
export const RULES = ["too_long", "unprintable", "repeated", "ends_too_early", "same_place"] as const;
export type Rule = (typeof RULES)[number];

export function printable(text: z.ZodString, maxCharacters: number): z.ZodString {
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

export function listOf<Item extends z.ZodType>(item: Item, max = MAX_LINES): z.ZodArray<Item> {
  return z.array(item).min(1, "Must not be empty").max(max, `Must have at most ${max} entries`);
}

/** Or once per SKU and location or cost, where the items have one. */
export function oncePerSku<Field extends string>(field: Field) {
  type Item = Record<Field, string> & { location?: string; unitCost?: string | null };
  return (items: Item[], context: z.RefinementCtx): void => {
    const seen = new Set<string>();
    items.forEach((item, index) => {
      const key = `${skuKey(item[field])}\n${item.location ?? MAIN}\n${(field === "sku" && item.unitCost) || ""}`;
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
export const Note = z
  .string()
  .max(MAX_NOTE_CHARACTERS)
  .refine((value) => value.isWellFormed(), { error: "Must be valid Unicode text" });
export const Quantity = wholeNumber(1, MAX_QUANTITY);
export const Count = wholeNumber(0, MAX_QUANTITY);
export const LocationId = z
  .string()
  .max(MAX_LOCATION_ID_CHARACTERS, `Must be at most ${MAX_LOCATION_ID_CHARACTERS} characters`)
  .regex(LOCATION_ID, "Must be letters and digits, and may have spaces, dots and dashes");
const location = LocationId.optional();

// Objects are strict: a misspelt `holdSeconds` or `lines` must not silently mean the default.
export const Line = z.strictObject({ sku: SkuCode, quantity: Quantity });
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
    z.strictObject({ sku: SkuCode, actual: Count, expectedActual: Count, location }),
    z.strictObject({ sku: SkuCode, by: wholeNumber(-MAX_QUANTITY, MAX_QUANTITY), location }),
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

export const MoveStock = z
  .strictObject({
    id: Id,
    from: LocationId,
    to: LocationId,
    lines: listOf(Line),
    reason: z.enum(REASONS).optional(),
    note: Note.optional(),
  })
  .refine(({ from, to }) => from !== to, {
    path: ["to"],
    error: "Must differ from `from`",
    params: { rule: "same_place" },
  });
export type MoveStock = z.output<typeof MoveStock>;

export const CreateLocation = z.strictObject({ id: LocationId, name: Name, sells: z.boolean().default(true) });
export type CreateLocation = z.output<typeof CreateLocation>;

export const EditLocation = z.strictObject({
  name: Name.optional(),
  position: wholeNumber(0, MAX_LOCATIONS).optional(),
});
export type EditLocation = z.output<typeof EditLocation>;

const preorder = z
  .boolean()
  .optional()
  .describe("Lets units that are not there wait, up to each SKU's limit. A bundle never waits.");

export const PlaceOrder = z.strictObject({
  id: Id,
  lines: listOf(Line),
  holdSeconds: HoldSeconds,
  paid: z.boolean().default(false),
  buyer: Id.nullish(),
  sale: Id.nullish(),
  channel: Id.nullish(),
  note: Note.nullish(),
  preorder,
});
export type PlaceOrder = z.output<typeof PlaceOrder>;

export const OrderVersion = wholeNumber(1, MAX_QUANTITY);
const expectedVersion = OrderVersion.optional().describe("Refuses the change if the order's `version` is another.");

export const Amendment = z
  .strictObject({
    id: Id,
    lines: listOf(z.strictObject({ sku: SkuCode, quantity: Count }))
      .refine(
        (lines) => lines.length === 0 || lines.some(({ quantity }) => quantity > 0),
        "Must want a unit: cancel the order instead",
      )
      .optional(),
    holdSeconds: wholeNumber(1, MAX_HOLD_SECONDS).optional(),
    preorder,
    newParts: listOf(SkuCode)
      .optional()
      .describe("Bundles of the order, of which none has shipped, that are to have the parts that they have now."),
    expectedVersion,
  })
  .refine(
    ({ lines, holdSeconds, newParts }) => lines || holdSeconds || newParts,
    "Must have lines, holdSeconds or newParts",
  );
export type Amendment = z.output<typeof Amendment>;

/** A part cancellation. */
export const OrderPart = z.strictObject({ id: Id, lines: listOf(Line), expectedVersion });
export type OrderPart = z.output<typeof OrderPart>;

/** A line's own `location` goes before the whole's. */
export const Shipment = z.strictObject({
  id: Id,
  lines: listOf(
    Line.extend({
      location,
      bundle: SkuCode.optional().describe("The line is a part of that bundle. Such lines must come to whole bundles."),
    }),
  ).optional(),
  tracking: Name.nullish(),
  location,
  expectedVersion,
});
export type Shipment = z.output<typeof Shipment>;

const destination = { restock: z.boolean().optional(), location };
const goesOnePlace = ({ restock, location }: { restock?: boolean; location?: string }): boolean =>
  restock !== false || location === undefined;
const NOT_RESTOCKED = { path: ["location"], error: "Must be left out where `restock` is false" };

/** A line's own `restock` or `location` goes before the whole's. */
export const Return = z
  .strictObject({
    id: Id,
    lines: listOf(
      Line.extend({
        ...destination,
        bundle: SkuCode.optional().describe("The line is a part of that bundle, and comes back alone."),
      }).refine(goesOnePlace, NOT_RESTOCKED),
    ),
    ...destination,
    expectedVersion,
  })
  .refine(goesOnePlace, NOT_RESTOCKED);
export type Return = z.output<typeof Return>;

export const Instant = z.iso.datetime({
  offset: true,
  error: "Must be an ISO 8601 time with a zone, as 2030-01-31T09:00:00Z",
});

export const Checkout = z.strictObject({
  id: Id,
  lines: listOf(z.strictObject({ shopId: Id, sku: SkuCode, quantity: Quantity })).refine(
    (lines) => new Set(lines.map(({ shopId }) => shopId)).size <= MAX_CHECKOUT_SHOPS,
    `Must name at most ${MAX_CHECKOUT_SHOPS} shops`,
  ),
  holdSeconds: HoldSeconds,
  buyer: Id.nullish(),
});
export type Checkout = z.output<typeof Checkout>;
