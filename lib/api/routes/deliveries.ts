import { z } from "zod";
import { closeDelivery, receiveDelivery, sendDelivery } from "../../services/deliveries/commands";
import { listDeliveries, readDelivery } from "../../services/deliveries/read-deliveries";
import { seesCosts } from "../../stock/access/api-key";
import { Id, SkuCode } from "../../stock/commands";
import { CloseDelivery, Receipt, SendDelivery } from "../../stock/commands/deliveries";
import { SEQ_CURSOR_PATTERN } from "../../stock/cursor";
import { DELIVERY_STATUSES, type Delivery as FullDelivery, MISSING_FATES } from "../../stock/records/delivery";
import { type KeyCaller, type Route, route } from "../route";
import { Money } from "../schemas";
import { cursorLike, Limit, pageSchema } from "./paging";

const DeliveryPath = z.object({ id: Id.describe("The delivery's id, percent-encoded.") });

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
  })
  .meta({ id: "Delivery" });

/** The note goes too, since it is written for the supplier. */
function seenBy({ access }: KeyCaller, delivery: FullDelivery): z.output<typeof Delivery> {
  if (seesCosts(access)) return delivery;
  const { supplier: _supplier, note: _note, lines, ...rest } = delivery;
  return { ...rest, lines: lines.map(({ sku, quantity, received }) => ({ sku, quantity, received })) };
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
    refusals: ["sku_not_found", "location_not_found", "location_short", "below_pending", "id_reused"],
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
    answer: Delivery,
    refusals: ["delivery_not_found", "sku_not_found", "exceeds_delivery", "delivery_closed", "id_reused"],
    useCase: receiveDelivery,
    input: ({ params, body }) => ({ deliveryId: params.id, receipt: body }),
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
