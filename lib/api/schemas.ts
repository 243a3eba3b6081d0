// What the API answers. These only describe; the compiler checks each route's answer against them.
import { z } from "zod";
import { ORDER_EVENT_TYPES } from "../stock/events";
import { LEDGER_KINDS, REASONS } from "../stock/ledger";
import { ORDER_STATUSES } from "../stock/order";
import { PROBLEMS } from "./problems";

const Time = z.string().meta({ format: "date-time" });
const Numbers = z.object({ actual: z.int(), available: z.int() });
const totals = {
  actual: z.int().describe("Units on the shelf."),
  available: z.int().describe("Units that can still be sold."),
  pending: z.int().describe("Units waiting to ship: actual less available."),
};

export const SkuStock = z
  .object({
    code: z.string().describe("As first typed."),
    ...totals,
    held: z.int().describe("The part of pending that is in unpaid orders."),
    committed: z.int().describe("The part of pending that is paid for."),
  })
  .meta({ id: "SkuStock" });

export const Sku = SkuStock.extend({
  name: z.string(),
  productId: z.string(),
  mysql: Numbers.describe("The durable copy. The other numbers are Redis's."),
  stores: z.enum(["agree", "syncing", "differ"]).describe("`syncing` while a change is on its way to MySQL."),
}).meta({ id: "Sku" });

export const Product = z
  .object({ id: z.string(), name: z.string(), ...totals, skus: z.array(Sku) })
  .meta({ id: "Product" });

export const LedgerEntry = z
  .object({
    at: Time,
    kind: z.enum(LEDGER_KINDS),
    quantity: z.int().describe("The order's units that the step concerned, or 0."),
    actualChange: z.int(),
    availableChange: z.int(),
    actual: z.int().describe("After the change."),
    available: z.int().describe("After the change."),
    actor: z.string().describe("`user:EMAIL`, `key:NAME`, `system`, `cli`, `queue` or `simulator`."),
    reason: z.enum(REASONS).nullable(),
    note: z.string().nullable(),
    orderId: z.string().nullable(),
    reference: z.string().nullable().describe("The id of the stock change, shipment, return or part cancellation."),
  })
  .meta({ id: "LedgerEntry" });

export const Order = z
  .object({
    id: z.string(),
    status: z.enum(ORDER_STATUSES).describe("A partly shipped order is still `paid`."),
    expiresAt: Time.nullable().describe("When an unpaid hold ends or ended."),
    buyer: z.string().nullable(),
    sale: z.string().nullable(),
    lines: z.array(
      z.object({ sku: z.string(), quantity: z.int(), shipped: z.int(), returned: z.int(), cancelled: z.int() }),
    ),
  })
  .meta({ id: "Order" });

export const Sale = z
  .object({
    id: z.string(),
    sku: z.string(),
    quota: z.int(),
    perBuyerLimit: z.int().nullable(),
    startsAt: Time,
    endsAt: Time,
    sold: z.int().describe("Units in the sale's orders, less those cancelled or expired."),
    paid: z.int().describe("The part of sold that is paid for."),
  })
  .meta({ id: "Sale" });

export const Audit = z
  .object({
    ok: z.boolean(),
    skusChecked: z.int(),
    problems: z.array(
      z.object({
        sku: z.string(),
        kind: z.enum(["out_of_range", "stores_differ", "ledger_differs", "orders_differ"]),
        mysql: Numbers,
        redis: Numbers.nullish(),
        ledger: Numbers.optional(),
        held: z.int().optional(),
        orders: z.object({ pending: z.int(), held: z.int() }).optional(),
      }),
    ),
  })
  .meta({ id: "Audit" });

const eventBase = {
  cursor: z.string().describe("A whole number that rises through the shop's feed."),
  ...LedgerEntry.pick({ at: true, actor: true, reference: true }).shape,
};

export const OrderEvent = z
  .object({
    type: z.enum(Object.values(ORDER_EVENT_TYPES)),
    ...eventBase,
    orderId: z.string(),
    lines: z.array(z.object({ sku: z.string(), quantity: z.int() })).describe("The units of this step alone."),
  })
  .meta({ id: "OrderEvent" });

export const StockEvent = z
  .object({
    type: z.enum(["stock.changed", "stock.low", "stock.out"]),
    ...eventBase,
    sku: z.string(),
    ...LedgerEntry.omit({ at: true, actor: true, reference: true, quantity: true, note: true }).shape,
  })
  .meta({ id: "StockEvent" });

const count = z.int().optional();

export const Problem = z
  .object({
    type: z.string(),
    title: z.string(),
    status: z.int(),
    detail: z.string().describe("What happened, in words and with the numbers."),
    code: z.enum(Object.keys(PROBLEMS)).describe("The field for programs to test."),
    lines: z
      .array(
        z.object({
          sku: z.string(),
          code: z.string(),
          shopId: z.string().optional(),
          requested: count,
          available: count,
          actual: count,
          expectedActual: count,
          pending: count,
          left: count,
          max: count,
        }),
      )
      .optional()
      .describe("Every line that failed, each with its own code and numbers."),
    issues: z
      .array(z.object({ path: z.string(), message: z.string() }))
      .optional()
      .describe("With `invalid_request`: every field that is wrong."),
    problem: z.looseObject({ kind: z.string() }).optional().describe("Why a stock file is refused, with its facts."),
    sku: z.string().optional().describe("With `sku_has_open_orders`."),
    pending: count.describe("With `sku_has_open_orders`."),
    orderStatus: z.enum(ORDER_STATUSES).optional().describe("With `order_not_paid`."),
    startsAt: Time.optional().describe("With `sale_not_started`."),
    endsAt: Time.optional().describe("With `sale_ended`."),
    requested: count.describe("With `sale_sold_out` and `buyer_limit`."),
    left: count.describe("With `sale_sold_out` and `buyer_limit`."),
    limit: count.describe("With `buyer_limit`."),
    what: z.string().optional().describe("With `not_found`: a product, a sale, a preview or a shop."),
    id: z.string().optional().describe("With `not_found` in a checkout: the shop's id."),
  })
  .meta({ id: "Problem" });
