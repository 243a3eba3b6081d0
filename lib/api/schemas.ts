// What the API answers. These only describe; the compiler checks each route's answer against them.
import { z } from "zod";
import { LEDGER_KINDS, REASONS } from "../stock/ledger";
import { ORDER_STATUSES } from "../stock/order";

export const Time = z.string().meta({ format: "date-time" });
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
