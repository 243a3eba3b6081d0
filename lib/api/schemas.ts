// What the API answers. These only describe; the compiler checks each route's answer against them.
import { z } from "zod";
import { RECORD_KINDS } from "../stock/installation/audit";
import { MAX_LEVELS_ANSWERED, MAX_PRODUCT_BYTES, MAX_SHIPMENT_LINES_KEPT, MEGABYTE } from "../stock/limits";
import { DELIVERY_STEP_TYPES, ORDER_EVENT_TYPES, STOCK_EVENT_TYPES } from "../stock/records/events";
import { LEDGER_KINDS, REASONS } from "../stock/records/ledger";
import { ORDER_STATUSES } from "../stock/records/order";
import { PROBLEMS } from "./problems";

const Time = z.string().meta({ format: "date-time" });
export const Money = z.string().describe("A decimal of four places, in the shop's currency.");
const Numbers = z.object({ actual: z.int(), available: z.int() });
const totals = {
  actual: z.int().describe("Units on the shelf."),
  available: z.int().describe("Units that can still be sold."),
  pending: z.int().describe("Units waiting to ship: actual less available."),
};

export const SkuStock = z
  .object({
    code: z.string().describe("Its code now, whichever alias or letter case the request had."),
    ...totals,
    held: z.int().describe("The part of pending that is in unpaid orders."),
    committed: z.int().describe("The part of pending that is paid for."),
    levels: z
      .array(z.object({ location: z.string(), units: z.int() }))
      .optional()
      .describe("Where the write names a location, or the SKU is not all at `main`."),
    namedLevelsOnly: z
      .literal(true)
      .optional()
      .describe(
        `Where the answer would list over ${MAX_LEVELS_ANSWERED} levels: \`levels\` has just those that the write named.`,
      ),
  })
  .meta({ id: "SkuStock" });

const Lines = z.array(z.object({ sku: z.string(), quantity: z.int() }));
const Preorder = z.object({ limit: z.union([z.int(), z.literal("incoming")]), expectedAt: z.string().optional() });

export const Sku = SkuStock.omit({ namedLevelsOnly: true })
  .extend({
    name: z.string(),
    productId: z.string(),
    unsellable: z.int().describe("Units at locations that do not sell."),
    incoming: z.int().describe("Units on their way, from a supplier or another location."),
    levels: z
      .array(z.object({ location: z.string(), units: z.int(), bin: z.string().nullable() }))
      .describe("The locations where it has units or a bin, in shipping order."),
    aliases: z.array(z.string()).describe("Other codes that find it, such as those that it had before."),
    barcodes: z.array(z.string()).describe("Those of a single unit."),
    cases: z.array(z.object({ barcode: z.string(), units: z.int() })).describe("A scan of one counts its units."),
    lowStockThreshold: z.int().nullable().describe("Null follows the shop's default."),
    sales: z.array(z.string()).describe("The ids of its sales that have not ended."),
    parts: Lines.nullable().describe(
      "Null unless it is a bundle. `actual` and `available` are then what its parts make.",
    ),
    preorder: Preorder.nullable().describe("Null where it takes no pre-orders."),
    waiting: z.int().describe("Units that orders wait for. They are not pending."),
    preorderable: z.int().describe("How many more may wait."),
    expectedAt: z
      .string()
      .nullable()
      .describe("When a unit that is pre-ordered now should come: the seller's date, or else its purchase order's."),
    supplier: z.string().nullish().describe("Only for a read-write key."),
    supplierCode: z.string().nullish().describe("What its supplier calls it. Only for a read-write key."),
    packSize: z.int().nullish().describe("Its supplier sells it in multiples of this. Only for a read-write key."),
    unitCost: z.string().nullish().describe("A decimal of four places. Only for a read-write key."),
    mysql: Numbers.describe("The durable copy. The other numbers are Redis's."),
    stores: z.enum(["agree", "syncing", "differ"]).describe("`syncing` while a change is on its way to MySQL."),
  })
  .meta({ id: "Sku" });

export const Product = z
  .object({
    id: z.string(),
    name: z.string(),
    ...totals,
    skus: z.array(Sku),
    nextCursor: z
      .string()
      .optional()
      .describe(
        `Only where its SKUs come to over ${MAX_PRODUCT_BYTES / MEGABYTE} MB. Read the product with it as \`cursor\` for more.`,
      ),
  })
  .meta({ id: "Product" });

export const LedgerEntry = z
  .object({
    at: Time,
    step: z.string().describe("Names the step, as an undo needs it. Its rows all have the same."),
    mends: z.literal(true).optional().describe("Where it undoes or corrects an earlier row."),
    undone: z.literal(true).optional().describe("Where its count, move or import has been undone, wholly or partly."),
    kind: z.enum(LEDGER_KINDS),
    quantity: z.int().describe("The order's or the delivery's units that the step concerned, or 0."),
    actualChange: z.int(),
    availableChange: z.int(),
    actual: z.int().describe("After the change."),
    available: z.int().describe("After the change."),
    actor: z.string().describe("`user:EMAIL`, `key:NAME`, `system`, `cli`, `queue` or `simulator`."),
    reason: z.enum(REASONS).nullable(),
    note: z.string().nullable(),
    orderId: z.string().nullable(),
    reference: z.string().nullable().describe("The id of the write, or of the delivery."),
    location: z.string().optional().describe("Where the row counts or changes a location's units."),
    unitsChange: z.int().optional(),
    units: z.int().optional().describe("The location's, after the change."),
    incomingChange: z.int().optional().describe("Where a delivery changes the units on their way."),
    waitingChange: z.int().optional().describe("Where the order began or ceased to wait for some of its units."),
  })
  .meta({ id: "LedgerEntry" });

const bundle = z.string().optional().describe("The bundle that it is a part of.");

export const OrderShipment = z.object({
  id: z.string(),
  at: Time,
  tracking: z.string().nullable(),
  lines: z.array(Lines.element.extend({ location: z.string(), bundle })),
});

export const Order = z
  .object({
    id: z.string(),
    status: z.enum(ORDER_STATUSES).describe("A partly shipped order is still `paid`."),
    version: z.int().describe("Rises with every change."),
    createdAt: Time,
    expiresAt: Time.nullable().describe("When an unpaid hold ends or ended."),
    buyer: z.string().nullable(),
    sale: z.string().nullable().describe("The sale that the order named."),
    channel: z.string().nullable(),
    note: z.string().nullable(),
    lines: z.array(
      z.object({
        sku: z.string(),
        quantity: z.int().describe("All that was ever ordered. Less `cancelled`, it is what the order now wants."),
        shipped: z.int(),
        returned: z.int(),
        cancelled: z.int(),
        sale: z.string().optional().describe("The sale that the line counts in, if any."),
        waiting: z.int().optional().describe("Where it was ordered with `preorder`: its units that have not come."),
        parts: z
          .array(Lines.element.extend({ returned: z.int() }))
          .optional()
          .describe("Of a bundle, as it was ordered: each part's `quantity` in one, and its units `returned` in all."),
      }),
    ),
    shipments: z.array(
      OrderShipment.extend({
        lines: OrderShipment.shape.lines
          .optional()
          .describe(
            `Left out where later shipments bring the order past ${MAX_SHIPMENT_LINES_KEPT} lines. Read that shipment by itself.`,
          ),
        skusLeft: z
          .int()
          .optional()
          .describe("Of a shipment that the dashboard divided: how many SKUs it left to the next part."),
      }),
    ),
  })
  .meta({ id: "Order" });

const SaleItem = z.object({
  sku: z.string(),
  quota: z.int(),
  sold: z.int().describe("Units in the sale's orders, less those cancelled or expired."),
  paid: z.int().describe("The part of sold that is paid for."),
});

export const Sale = z
  .object({
    id: z.string(),
    ...SaleItem.shape,
    items: z.array(SaleItem).describe("The sale's own `sku` is the first of these, and its numbers are their totals."),
    exclusive: z.boolean(),
    perBuyerLimit: z.int().nullable().describe("Over all its SKUs."),
    startsAt: Time,
    endsAt: Time.describe("A paused sale does not end until it is resumed or ended."),
    paused: z.boolean(),
    version: z.int().describe("Rises with every change of its terms, and not with its orders."),
  })
  .meta({ id: "Sale" });

const recordPlace = { record: z.enum(RECORD_KINDS), id: z.string(), store: z.enum(["mysql", "redis"]) };
const FieldValue = z.union([z.string(), z.number(), z.boolean()]).nullable();

export const Audit = z
  .object({
    ok: z.boolean(),
    skusChecked: z.int(),
    problems: z.array(
      z.union([
        z.object({
          sku: z.string(),
          kind: z.enum(["out_of_range", "stores_differ", "ledger_differs", "orders_differ"]),
          mysql: Numbers,
          redis: Numbers.nullish(),
          ledger: Numbers.optional(),
          held: z.int().optional(),
          orders: z.object({ pending: z.int(), held: z.int() }).optional(),
        }),
        z.object({ kind: z.enum(["record_differs", "record_missing", "record_unknown"]), ...recordPlace }),
      ]),
    ),
    corrections: z
      .array(z.object({ ...recordPlace, field: z.string(), found: FieldValue, right: FieldValue }))
      .describe("Each value that a repair would write. Only a read-write key gets suppliers and costs."),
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
    lines: z.array(Lines.element.extend({ bundle })).describe("The units of this step alone."),
  })
  .meta({ id: "OrderEvent" });

export const AmendmentEvent = z
  .object({
    type: z.literal("order.amended"),
    ...eventBase,
    orderId: z.string(),
    lines: Lines.describe("The whole order as now wanted."),
    expiresAt: Time.nullable(),
  })
  .meta({ id: "AmendmentEvent" });

export const DeliveryEvent = z
  .object({
    type: z.enum(DELIVERY_STEP_TYPES),
    ...eventBase,
    deliveryId: z.string(),
    lines: Lines.describe(
      "The units that this step sent, received, or closed without. An amendment has the whole order as now wanted, " +
        "and a correction the receipt's units as now stated, of the SKUs that it named.",
    ),
    receiptId: z.string().optional().describe("The receipt that was corrected."),
  })
  .meta({ id: "DeliveryEvent" });

export const SaleEvent = z
  .object({ type: z.literal("sale.changed"), ...eventBase, saleId: z.string() })
  .meta({ id: "SaleEvent" });

export const SkuEvent = z
  .object({
    type: z.literal("sku.changed"),
    ...eventBase,
    sku: z.string(),
    parts: Lines.nullable(),
    preorder: Preorder.nullable(),
  })
  .meta({ id: "SkuEvent" });

export const UndoEvent = z
  .object({
    type: z.literal("stock.undone"),
    ...eventBase,
    undone: z.string().nullable().describe("The id of the change or the move that the following events reverse."),
  })
  .meta({ id: "UndoEvent" });

export const StockEvent = z
  .object({
    type: z.enum(STOCK_EVENT_TYPES),
    ...eventBase,
    sku: z.string(),
    ...LedgerEntry.omit({
      at: true,
      step: true,
      mends: true,
      undone: true,
      actor: true,
      reference: true,
      quantity: true,
      note: true,
      waitingChange: true,
    }).shape,
    waiting: z.int().optional().describe("Where orders wait for it, or did until now: the units that have not come."),
    bundles: z
      .array(z.object({ sku: z.string(), available: z.int() }))
      .optional()
      .describe("Where its available changed: the bundles that it is in, with what they have as the event is read."),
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
          units: count,
          incoming: count,
          sold: count,
          received: count,
          returned: count,
          waiting: count,
          preorderable: count,
          bundleCount: count,
          bundle: z.string().optional(),
          bundles: z.array(z.string()).optional().describe("The first few that it is a part of."),
          orders: z.array(z.string()).optional().describe("The newest that a mend would leave short, up to 20."),
          barcode: z.string().optional(),
          takenBy: z.string().optional(),
          location: z.string().optional(),
          sale: z.string().optional(),
        }),
      )
      .optional()
      .describe("Every line that failed, each with its own code and numbers."),
    issues: z
      .array(z.object({ path: z.string(), message: z.string() }))
      .optional()
      .describe("With `invalid_request`: every field that is wrong."),
    problem: z.looseObject({ kind: z.string() }).optional().describe("Why a stock file is refused, with its facts."),
    sku: z.string().optional().describe("With `sku_has_open_orders` and `sale_sold_out`."),
    sale: z.string().optional().describe("With a sale's refusals: its id."),
    version: count.describe("With `stale_order`, `stale_delivery` and `stale_sale`: the record's own."),
    expectedVersion: count.describe("Likewise."),
    pending: count.describe("With `sku_has_open_orders`."),
    waiting: count.describe("Likewise, where orders wait for it."),
    orderStatus: z.enum(ORDER_STATUSES).optional().describe("With `order_not_paid`."),
    startsAt: Time.optional().describe("With `sale_not_started`."),
    endsAt: Time.optional().describe("With `sale_ended`."),
    requested: count.describe("With `sale_sold_out` and `buyer_limit`."),
    left: count.describe("With `sale_sold_out` and `buyer_limit`."),
    limit: count.describe("With `buyer_limit`, `too_many_rows` and `busy`."),
    fits: count.describe("With `too_many_rows`: how many of the SKUs, from the first, fit in one step."),
    what: z.string().optional().describe("With `not_found`: what is missing, such as `sale` or `shipment`."),
    id: z.string().optional().describe("The location's id; or with `not_found` in a checkout, the shop's."),
  })
  .meta({ id: "Problem" });
