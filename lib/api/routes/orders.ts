import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { checkOut } from "../../services/orders/check-out";
import { amendOrder, cancelOrder, payOrder, placeOrder, returnOrder, shipOrder } from "../../services/orders/commands";
import { readOrder, readShipment } from "../../services/orders/read-order";
import { readOrders } from "../../services/orders/read-orders";
import { undoReturn, undoShipment } from "../../services/undo/order-steps";
import { Amendment, Checkout, Id, OrderPart, PlaceOrder, Return, Shipment } from "../../stock/commands";
import { SEQ_CURSOR_PATTERN } from "../../stock/cursor";
import { MAX_STEP_ROWS } from "../../stock/limits";
import type { RefusalCode } from "../../stock/results";
import { OrdersQuery } from "../../stock/views/orders";
import { Partly } from "../../stock/views/undo";
import { type Route, route } from "../route";
import { Order, OrderShipment } from "../schemas";
import { cursorLike, Limit, pageSchema } from "./paging";

const OrderPath = z.object({ id: Id.describe("The order's id, percent-encoded.") });
const filter = OrdersQuery.shape;
const RESERVE_REFUSALS: RefusalCode[] = [
  "sku_not_found",
  "not_found",
  "insufficient_stock",
  "order_cancelled",
  "sale_not_started",
  "sale_ended",
  "sale_paused",
  "sale_sold_out",
  "buyer_limit",
  "sku_in_sale",
  "too_many_rows",
];

// Many clients send `{}` with a POST that has no body.
const Cancellation = z.preprocess((body) => (isDeepStrictEqual(body, {}) ? undefined : body), OrderPart.optional());

export const PLACE_ORDER: Route = route({
  name: "placeOrder",
  method: "POST",
  path: "/orders",
  summary: "Place an order",
  description:
    "Holds stock for every line or for none. Unless it is paid within `holdSeconds`, the order expires and its " +
    "stock comes back. With `sale`, that sale's window, quota and limit per `buyer` apply too, as do those of " +
    "any exclusive sale that a SKU is in. `channel` and `note` are yours, and are shown and searched on screen. " +
    "A bundle takes its parts.",
  body: PlaceOrder,
  example: { id: "order-1001", lines: [{ sku: "MUG-BLUE", quantity: 3 }] },
  status: 201,
  answer: Order,
  refusals: [...RESERVE_REFUSALS, "id_reused"],
  useCase: placeOrder,
  input: ({ body }) => body,
  present: ({ order }) => order,
});

export const ORDER_ROUTES: Route[] = [
  PLACE_ORDER,
  route({
    name: "listOrders",
    method: "GET",
    path: "/orders",
    summary: "List orders",
    description: "By when they were placed, newest first. `status=ready&sort=oldest` is a warehouse's queue.",
    query: z.object({
      status: filter.status.describe(
        "`open` is held or paid. Of those, `waiting` lack pre-ordered units, and `ready` are paid and lack none.",
      ),
      sku: filter.sku.describe(
        "Orders with a line for it. Of open, held or paid ones, those that have yet to ship it.",
      ),
      sale: filter.sale.describe("Orders with a line that counts in it, whether or not they named it."),
      channel: filter.channel,
      from: filter.from.describe("Placed at this time or later."),
      to: filter.to.describe("Placed at this time or earlier."),
      sort: filter.sort,
      limit: Limit,
      cursor: cursorLike(SEQ_CURSOR_PATTERN),
    }),
    status: 200,
    answer: pageSchema(Order),
    refusals: [],
    useCase: readOrders,
    input: ({ query }) => query,
    present: ({ items, nextCursor }) => ({ items, nextCursor }),
  }),
  route({
    name: "getOrder",
    method: "GET",
    path: "/orders/{id}",
    summary: "Read an order",
    description: "Any order that the shop ever had.",
    params: OrderPath,
    status: 200,
    answer: Order,
    refusals: ["order_not_found"],
    useCase: readOrder,
    input: ({ params }) => ({ orderId: params.id }),
    present: ({ order }) => order,
  }),
  route({
    name: "payOrder",
    method: "POST",
    path: "/orders/{id}/pay",
    summary: "Mark an order paid",
    description: "A paid order never expires. One that has already expired takes its stock again if a new order could.",
    params: OrderPath,
    status: 200,
    answer: Order,
    refusals: ["order_not_found", ...RESERVE_REFUSALS, "sku_is_bundle"],
    useCase: payOrder,
    input: ({ params }) => ({ orderId: params.id }),
    present: ({ order }) => order,
  }),
  route({
    name: "amendOrder",
    method: "POST",
    path: "/orders/{id}/amendments",
    summary: "Change an order, or extend its hold",
    description:
      "`lines` is the whole order as now wanted, with the units that have shipped; a SKU left out goes to 0. " +
      "`holdSeconds` counts from now. If it is refused, the order keeps what it had. An expired order is held " +
      "again if a new order could be.",
    params: OrderPath,
    body: Amendment,
    example: { id: "change-1", lines: [{ sku: "MUG-BLUE", quantity: 3 }] },
    status: 201,
    answer: Order,
    refusals: [
      "order_not_found",
      "order_closed",
      "stale_order",
      "exceeds_order",
      ...RESERVE_REFUSALS,
      "id_reused",
      "sku_is_bundle",
    ],
    useCase: amendOrder,
    input: ({ params, body }) => ({ orderId: params.id, amendment: body }),
    present: ({ order }) => order,
  }),
  route({
    name: "cancelOrder",
    method: "POST",
    path: "/orders/{id}/cancel",
    summary: "Cancel an order",
    description:
      "With no body, cancels all that is unshipped; an id that has not arrived yet is recorded as cancelled, so " +
      "that the late order is refused. With a body, cancels only those lines.",
    params: OrderPath,
    body: Cancellation,
    example: { id: "refund-1", lines: [{ sku: "MUG-BLUE", quantity: 1 }] },
    status: 200,
    answer: Order,
    refusals: ["order_not_found", "stale_order", "exceeds_order", "id_reused"],
    useCase: cancelOrder,
    input: ({ params, body }) => ({ orderId: params.id, part: body }),
    present: ({ order }) => order,
  }),
  route({
    name: "shipOrder",
    method: "POST",
    path: "/orders/{id}/shipments",
    summary: "Ship an order",
    description:
      "Takes the units off the shelf. Without `lines`, ships all that is left. Units with no `location`, on their " +
      "line or on the shipment, leave the selling locations in shipping order. " +
      `One shipment takes from at most ${MAX_STEP_ROWS} pairs of SKU and location.`,
    params: OrderPath,
    body: Shipment,
    example: { id: "parcel-1" },
    status: 201,
    answer: Order,
    refusals: [
      "order_not_found",
      "order_not_paid",
      "order_cancelled",
      "stale_order",
      "exceeds_order",
      "location_not_found",
      "location_short",
      "too_many_rows",
      "id_reused",
      "order_waiting",
    ],
    useCase: shipOrder,
    input: ({ params, body }) => ({ orderId: params.id, shipment: body }),
    present: ({ order }) => order,
  }),
  route({
    name: "getShipment",
    method: "GET",
    path: "/orders/{id}/shipments/{shipmentId}",
    summary: "Read a shipment",
    description: "With its `lines`, also where its order has shipped too many to list them all.",
    params: OrderPath.extend({ shipmentId: Id.describe("The shipment's id, percent-encoded.") }),
    status: 200,
    answer: OrderShipment,
    refusals: ["order_not_found", "not_found"],
    useCase: readShipment,
    input: ({ params }) => ({ orderId: params.id, shipmentId: params.shipmentId }),
    present: ({ shipment }) => shipment,
  }),
  route({
    name: "returnOrder",
    method: "POST",
    path: "/orders/{id}/returns",
    summary: "Take a return",
    description:
      "Puts shipped units back at `location`, which is `main` by default. At `set-aside` they are never on sale. With " +
      "`restock: false` the return is recorded and no units are added. A line may have its own of either.",
    params: OrderPath,
    body: Return,
    example: { id: "return-1", lines: [{ sku: "MUG-BLUE", quantity: 1 }] },
    status: 201,
    answer: Order,
    refusals: [
      "order_not_found",
      "stale_order",
      "exceeds_order",
      "location_not_found",
      "id_reused",
      "sku_is_bundle",
      "too_many_rows",
    ],
    useCase: returnOrder,
    input: ({ params, body }) => ({ orderId: params.id, part: body }),
    present: ({ order }) => order,
  }),
  route({
    name: "undoShipment",
    method: "POST",
    path: "/orders/{id}/shipments/{shipmentId}/undo",
    summary: "Undo a shipment",
    description:
      "For one that never left. Its units go back where they were and wait to ship again, and the order no longer " +
      "lists it. A second time nothing moves. Ship again under a new id.",
    params: OrderPath.extend({ shipmentId: Id.describe("The shipment's id, percent-encoded.") }),
    status: 200,
    answer: Order,
    refusals: ["order_not_found", "not_found", "shipment_returned", "sku_not_found", "sku_is_bundle"],
    useCase: undoShipment,
    input: ({ params }) => ({ orderId: params.id, shipmentId: params.shipmentId }),
    present: ({ order }) => order,
  }),
  route({
    name: "undoReturn",
    method: "POST",
    path: "/orders/{id}/returns/{returnId}/undo",
    summary: "Undo a return",
    description:
      "For one that never came. Its units leave the location that they were put at. A second time nothing moves.",
    params: OrderPath.extend({ returnId: Id.describe("The return's id, percent-encoded.") }),
    body: z.strictObject({ partly: Partly }).nullish(),
    example: { partly: false },
    status: 200,
    answer: Order,
    refusals: ["order_not_found", "not_found", "location_not_found", "location_short", "below_pending"],
    useCase: undoReturn,
    input: ({ params, body }) => ({ orderId: params.id, returnId: params.returnId, ...body }),
    present: ({ order }) => order,
  }),
  route({
    name: "checkOut",
    method: "POST",
    path: "/checkouts",
    summary: "Check out across shops",
    description:
      "Holds one order in each shop of the cart, or none at all. Each is then paid, shipped or cancelled with its " +
      "shop's own key. An aborted id stays aborted.",
    body: Checkout,
    example: { id: "cart-7", lines: [{ shopId: "1", sku: "MUG-BLUE", quantity: 1 }] },
    status: 201,
    answer: z.object({ id: z.string(), orders: z.array(z.object({ shopId: z.string(), id: z.string() })) }),
    refusals: [...RESERVE_REFUSALS.filter((code) => code !== "order_cancelled"), "checkout_aborted", "id_reused"],
    useCase: checkOut,
    input: ({ body }) => body,
    present: ({ id, orders }) => ({ id, orders }),
  }),
];
