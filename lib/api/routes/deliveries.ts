import { z } from "zod";
import { amendDelivery, closeDelivery, sendDelivery } from "../../services/deliveries/commands";
import { listDeliveries, readDelivery } from "../../services/deliveries/read-deliveries";
import { correctReceipt, readReceipt, receiveDelivery } from "../../services/deliveries/receipts";
import { seesCosts } from "../../stock/access/api-key";
import { Id, SkuCode } from "../../stock/commands";
import { CloseDelivery, Correction, DeliveryAmendment, Receipt, SendDelivery } from "../../stock/commands/deliveries";
import { SEQ_CURSOR_PATTERN } from "../../stock/cursor";
import { MAX_RECEIPTS_LISTED } from "../../stock/limits";
import {
  DELIVERY_STATUSES,
  type DeliveryReceipt,
  type DeliveryWithReceipts,
  MISSING_FATES,
} from "../../stock/records/delivery";
import { type KeyCaller, type Route, route } from "../route";
import { Money } from "../schemas";
import { cursorLike, Limit, pageSchema } from "./paging";

const DeliveryPath = z.object({ id: Id.describe("The delivery's id, percent-encoded.") });
const ReceiptPath = DeliveryPath.extend({ receiptId: Id.describe("The receipt's id, percent-encoded.") });

const ReceiptAsNow = z
  .object({
    id: z.string(),
    at: z.string().meta({ format: "date-time" }),
    actor: z.string(),
    correctedAt: z.string().nullable().meta({ format: "date-time" }),
    lines: z
      .array(
        z.object({
          sku: z.string(),
          quantity: z.int(),
          damaged: z.int().describe("The part of `quantity` that was set aside."),
          unitCost: Money.optional().describe("What was paid, where that is known. Only for a read-write key."),
        }),
      )
      .optional()
      .describe("As corrected. Left out where a delivery's later receipts come to 1 MB: read this one by itself."),
  })
  .meta({ id: "DeliveryReceipt" });

const Delivery = z
  .object({
    id: z.string(),
    status: z.enum(DELIVERY_STATUSES),
    version: z.int().describe("Rises with every change."),
    to: z.string(),
    from: z.string().nullable().describe("Null in a purchase order."),
    supplier: z
      .string()
      .nullish()
      .describe("Null in a transfer. Only a read-write key sees it, the note and the costs."),
    expectedAt: z.string().nullable().describe("A day or a time, as it was given."),
    note: z.string().nullish(),
    createdAt: z.string().meta({ format: "date-time" }),
    missing: z.enum(MISSING_FATES).nullable().describe("What became of the units that a transfer never delivered."),
    lines: z.array(
      z.object({
        sku: z.string(),
        quantity: z.int(),
        received: z.int().describe("Above `quantity` where a supplier sent more."),
        unitCost: Money.optional(),
      }),
    ),
    receipts: z.array(ReceiptAsNow).describe(`The latest ${MAX_RECEIPTS_LISTED}, oldest first.`),
  })
  .meta({ id: "Delivery" });

function withoutCosts<Line extends { unitCost?: string }>(lines: Line[]): Omit<Line, "unitCost">[] {
  return lines.map(({ unitCost: _unitCost, ...line }) => line);
}

function receiptSeenBy({ access }: KeyCaller, receipt: DeliveryReceipt): DeliveryReceipt {
  return seesCosts(access) || !receipt.lines ? receipt : { ...receipt, lines: withoutCosts(receipt.lines) };
}

/** The note goes too, since it is written for the supplier. */
function seenBy(caller: KeyCaller, delivery: DeliveryWithReceipts): z.output<typeof Delivery> {
  if (seesCosts(caller.access)) return delivery;
  const { supplier: _supplier, note: _note, lines, receipts, ...rest } = delivery;
  return { ...rest, lines: withoutCosts(lines), receipts: receipts.map((each) => receiptSeenBy(caller, each)) };
}

export const DELIVERY_ROUTES: Route[] = [
  route({
    name: "sendDelivery",
    method: "POST",
    path: "/deliveries",
    summary: "Order from a supplier, or send a transfer",
    description:
      "Its units count as incoming. With `supplier` it is a purchase order, and a new name makes a supplier. With " +
      "`from` it is a transfer, whose units leave that location now.",
    body: SendDelivery,
    example: {
      id: "PO-1001",
      to: "main",
      supplier: "Harbour Pottery",
      expectedAt: "2035-03-01",
      lines: [{ sku: "MUG-BLUE", quantity: 40, unitCost: "4.00" }],
    },
    status: 201,
    answer: Delivery,
    refusals: ["sku_not_found", "location_not_found", "location_short", "below_pending", "id_reused", "sku_is_bundle"],
    useCase: sendDelivery,
    input: ({ body }) => body,
    present: ({ delivery }) => delivery,
  }),
  route({
    name: "listDeliveries",
    method: "GET",
    path: "/deliveries",
    summary: "List deliveries",
    description: "Newest first. The dashboard's drafts are not among them.",
    query: z.object({
      status: z.enum(DELIVERY_STATUSES).optional(),
      sku: SkuCode.optional().describe("Only those with a line for this SKU."),
      cursor: cursorLike(SEQ_CURSOR_PATTERN),
      limit: Limit,
    }),
    status: 200,
    answer: pageSchema(Delivery),
    refusals: [],
    useCase: listDeliveries,
    input: ({ query }) => query,
    present: ({ items, nextCursor }, caller) => ({ items: items.map((each) => seenBy(caller, each)), nextCursor }),
  }),
  route({
    name: "getDelivery",
    method: "GET",
    path: "/deliveries/{id}",
    summary: "Read a delivery",
    description: "What each line ordered, and what it has received.",
    params: DeliveryPath,
    status: 200,
    answer: Delivery,
    refusals: ["delivery_not_found"],
    useCase: readDelivery,
    input: ({ params }) => ({ deliveryId: params.id }),
    present: ({ delivery }, caller) => seenBy(caller, delivery),
  }),
  route({
    name: "receiveDelivery",
    method: "POST",
    path: "/deliveries/{id}/receipts",
    summary: "Receive units",
    description:
      "Receives `lines`, or all that is left. `damaged` is the part of a line that goes to `set-aside`. A supplier " +
      "may send more than was ordered; a transfer cannot bring more than it took. The delivery closes once nothing is left.",
    params: DeliveryPath,
    body: Receipt,
    example: { id: "box-1", lines: [{ sku: "MUG-BLUE", quantity: 30, damaged: 1 }] },
    status: 201,
    answer: Delivery.extend({
      ordersReady: z.int().optional().describe("Where orders waited for its units: how many paid ones it made whole."),
      isFilling: z.literal(true).optional().describe("Its units are still being given out, so more may be ready soon."),
    }),
    refusals: [
      "delivery_not_found",
      "sku_not_found",
      "exceeds_delivery",
      "stale_delivery",
      "delivery_closed",
      "id_reused",
    ],
    useCase: receiveDelivery,
    input: ({ params, body }) => ({ deliveryId: params.id, receipt: body }),
    present: ({ delivery, ordersReady, isFilling }) => ({ ...delivery, ordersReady, isFilling }),
  }),
  route({
    name: "getReceipt",
    method: "GET",
    path: "/deliveries/{id}/receipts/{receiptId}",
    summary: "Read a receipt",
    description: "With its `lines`, also where its delivery has too many to list them all.",
    params: ReceiptPath,
    status: 200,
    answer: ReceiptAsNow,
    refusals: ["delivery_not_found", "not_found"],
    useCase: readReceipt,
    input: ({ params }) => ({ deliveryId: params.id, receiptId: params.receiptId }),
    present: ({ receipt }, caller) => receiptSeenBy(caller, receipt),
  }),
  route({
    name: "correctReceipt",
    method: "POST",
    path: "/deliveries/{id}/receipts/{receiptId}/corrections",
    summary: "Correct a receipt",
    description:
      "`lines` say what the receipt should have had of those SKUs, which may be 0. A line without `damaged` or " +
      "`unitCost` keeps the receipt's. Only the difference moves, and the cost becomes what it would have been. A " +
      "delivery that closed by itself opens again if more is awaited.",
    params: ReceiptPath,
    body: Correction,
    example: { id: "recount-1", lines: [{ sku: "MUG-BLUE", quantity: 28 }] },
    status: 201,
    answer: Delivery,
    refusals: [
      "delivery_not_found",
      "not_found",
      "sku_not_found",
      "location_not_found",
      "location_short",
      "below_pending",
      "exceeds_delivery",
      "stale_delivery",
      "delivery_closed",
      "id_reused",
      "sku_is_bundle",
    ],
    useCase: correctReceipt,
    input: ({ params, body }) => ({ deliveryId: params.id, receiptId: params.receiptId, correction: body }),
    present: ({ delivery }) => delivery,
  }),
  route({
    name: "amendDelivery",
    method: "POST",
    path: "/deliveries/{id}/amendments",
    summary: "Amend a purchase order",
    description:
      "`lines` is the whole order as now wanted, with what has been received. It is then open exactly if some units " +
      "are awaited. A line without `unitCost` keeps its SKU's. Of a transfer, only `expectedAt` can change.",
    params: DeliveryPath,
    body: DeliveryAmendment,
    example: { id: "more-1", lines: [{ sku: "MUG-BLUE", quantity: 48 }] },
    status: 201,
    answer: Delivery,
    refusals: [
      "delivery_not_found",
      "sku_not_found",
      "location_not_found",
      "below_received",
      "stale_delivery",
      "id_reused",
      "sku_is_bundle",
    ],
    useCase: amendDelivery,
    input: ({ params, body }) => ({ deliveryId: params.id, amendment: body }),
    present: ({ delivery }) => delivery,
  }),
  route({
    name: "closeDelivery",
    method: "POST",
    path: "/deliveries/{id}/close",
    summary: "Stop waiting for the rest",
    description: "A transfer with units left needs `missing`: they are `lost`, or go `back` to where they came from.",
    params: DeliveryPath,
    body: CloseDelivery.nullish(),
    example: { missing: "lost" },
    status: 200,
    answer: Delivery,
    refusals: ["delivery_not_found", "delivery_closed"],
    useCase: closeDelivery,
    input: ({ params, body }) => ({ deliveryId: params.id, ...body }),
    present: ({ delivery }) => delivery,
  }),
];
