import { skuKey } from "../stock/records/sku";
import type { InputIssue, LineProblem, Refusal, RefusalCode } from "../stock/results";
import { BASE_PATH } from "./route";

export const PROBLEMS: Record<RefusalCode, { status: number; title: string }> = {
  invalid_request: { status: 400, title: "The request is not valid" },
  unreadable_file: { status: 400, title: "The file cannot be read" },
  unauthorized: { status: 401, title: "The API key is missing, unknown or revoked" },
  forbidden: { status: 403, title: "The API key may not make this call" },
  sku_not_found: { status: 404, title: "No such SKU" },
  order_not_found: { status: 404, title: "No such order" },
  location_not_found: { status: 404, title: "No such location" },
  delivery_not_found: { status: 404, title: "No such delivery" },
  not_found: { status: 404, title: "Not found" },
  insufficient_stock: { status: 409, title: "Not enough stock" },
  below_pending: { status: 409, title: "Fewer units than are waiting to ship" },
  stale_count: { status: 409, title: "The count has changed since it was read" },
  id_reused: { status: 409, title: "The id was used for something else" },
  sku_exists: { status: 409, title: "The SKU code is taken" },
  barcode_taken: { status: 409, title: "The barcode belongs to another SKU" },
  sku_has_open_orders: { status: 409, title: "The SKU has open orders" },
  order_cancelled: { status: 409, title: "The order is cancelled" },
  order_not_paid: { status: 409, title: "The order is not paid" },
  exceeds_order: { status: 409, title: "More units than the order has left" },
  sale_not_started: { status: 409, title: "The sale has not started" },
  sale_ended: { status: 409, title: "The sale has ended" },
  sale_sold_out: { status: 409, title: "The sale's quota is used up" },
  buyer_limit: { status: 409, title: "Over the limit per buyer" },
  stale_order: { status: 409, title: "The order has changed since it was read" },
  stale_delivery: { status: 409, title: "The delivery has changed since it was read" },
  stale_sale: { status: 409, title: "The sale has changed since it was read" },
  sale_paused: { status: 409, title: "The sale is paused" },
  below_sold: { status: 409, title: "A quota below what has sold" },
  below_received: { status: 409, title: "Fewer units than have been received" },
  shipment_returned: { status: 409, title: "Units of the shipment have been returned" },
  supplier_in_use: { status: 409, title: "The supplier has open purchase orders" },
  supplier_exists: { status: 409, title: "Another supplier has that name" },
  order_closed: { status: 409, title: "The order has shipped" },
  sku_in_sale: { status: 409, title: "The SKU is in a sale that has not ended" },
  sku_is_bundle: { status: 409, title: "The SKU is a bundle, and has no units of its own" },
  sku_is_part: { status: 409, title: "The SKU is a part of a bundle" },
  sku_has_stock: { status: 409, title: "The SKU has units or orders of its own" },
  order_waiting: { status: 409, title: "The order is waiting for units" },
  sku_incoming: { status: 409, title: "The SKU has units on their way" },
  location_required: { status: 409, title: "The count must name its location" },
  location_short: { status: 409, title: "The location has too few units" },
  location_in_use: { status: 409, title: "The location cannot be deleted" },
  exceeds_delivery: { status: 409, title: "More units than the delivery has left" },
  delivery_closed: { status: 409, title: "The delivery is closed" },
  checkout_aborted: { status: 409, title: "The checkout was aborted" },
  too_many_rows: { status: 409, title: "Too many SKUs and locations for one step" },
  not_live: { status: 409, title: "The installation is a quiet copy" },
  too_large: { status: 413, title: "The body is too large" },
  write_rejected: { status: 422, title: "MySQL refuses to store it" },
  busy: { status: 503, title: "The shop has too much heavy work under way" },
  unavailable: { status: 503, title: "The outcome is unknown" },
};

/** RFC 9457 problem details, with the refusal's code and numbers beside them. */
export interface Problem {
  type: string;
  title: string;
  status: number;
  detail: string;
  code: RefusalCode;
}

export function problemOf(refusal: Refusal): Problem {
  const { status, title } = PROBLEMS[refusal.code];
  const { ok, ...facts } = refusal;
  const type = `${BASE_PATH}/reference#${refusal.code}`;
  // RFC 9457 has taken the name `status`.
  const renamed = refusal.code === "order_not_paid" ? { orderStatus: refusal.status } : undefined;
  return { type, title, detail: detailOf(refusal), ...facts, ...renamed, status };
}

function detailOf(refusal: Refusal): string {
  switch (refusal.code) {
    case "invalid_request":
      return refusal.lines?.length ? firstOf(refusal.lines, describeLine) : firstOf(refusal.issues, describeIssue);
    case "unreadable_file":
    case "too_large":
      return refusal.detail;
    case "unauthorized":
      return "Send a current API key in the header `Authorization: Bearer KEY`.";
    case "forbidden":
      return "Costs and webhooks need a read-write key of the shop. So does writing, or under /orders an orders key. Checkouts need a platform key, which can do nothing else.";
    case "order_not_found":
      return "This shop has no order with that id.";
    case "not_found":
      return `There is no ${refusal.what ?? "such thing"} with ${refusal.id ? `the id ${refusal.id}` : "that id"}.`;
    case "id_reused":
      return "That id was already used with other content. Repeat the first request exactly, or choose a new id.";
    case "sku_has_open_orders":
      return `${refusal.sku} has ${units(refusal.pending)} waiting to ship${refusal.waiting ? `, and ${refusal.waiting} pre-ordered` : ""}. Ship or cancel those orders first.`;
    case "too_many_rows":
      return `One step can change the units of at most ${refusal.limit} pairs of SKU and location. Send the first ${refusal.fits} SKUs alone, and then the rest in the same way.`;
    case "order_cancelled":
      return "That order was cancelled. Place a new one under a new id.";
    case "order_not_paid":
      return `The order is ${refusal.status}, and only a paid order can ship.`;
    case "sale_not_started":
      return `The sale starts at ${refusal.startsAt}.`;
    case "sale_ended":
      return `The sale ended at ${refusal.endsAt}.`;
    case "sale_sold_out":
      return `The sale has ${units(refusal.left)} of ${refusal.sku} left, and the order asks for ${refusal.requested}.`;
    case "buyer_limit":
      return `The limit is ${units(refusal.limit)} per buyer. This buyer has ${refusal.left} left, and asks for ${refusal.requested}.`;
    case "stale_order":
    case "stale_delivery":
    case "stale_sale":
      return `The ${refusal.code.replace("stale_", "")} is at version ${refusal.version}, not ${refusal.expectedVersion}. Read it, and decide again.`;
    case "sale_paused":
      return "The seller has paused the sale. It takes no orders until it is resumed.";
    case "supplier_in_use":
      return `${refusal.supplier} has open purchase orders. Close them, or merge it into another supplier.`;
    case "supplier_exists":
      return `The shop already has a supplier ${refusal.supplier}.`;
    case "order_closed":
      return "All that the order wanted has shipped. Take a return, or place a new order.";
    case "location_not_found":
      return `The shop has no location ${refusal.id}.`;
    case "location_in_use":
      return `${refusal.id} has units or an open delivery, or is one of the two locations that every shop keeps.`;
    case "delivery_not_found":
      return "This shop has no delivery with that id.";
    case "delivery_closed":
      return "That delivery has been closed. A purchase order opens again if it is amended to want more.";
    case "write_rejected":
      return "Nothing changed, and sending it again will not help. The server's log has MySQL's reason.";
    case "checkout_aborted":
      return "That checkout was aborted and holds no stock. Try again under a new id.";
    case "not_live":
      return "A copy sends nothing. If this is the live installation, say so in the dashboard or run `stockade live on`.";
    case "busy":
      return `The shop already has ${refusal.limit} such jobs under way, so this one was not started. Send it again shortly.`;
    case "unavailable":
      return "A store did not answer in time, or the server had no room. Send the same request again, with the same id: it is applied at most once.";
    default:
      return firstOf(refusal.lines, describeLine);
  }
}

function describeLine(line: LineProblem): string {
  switch (line.code) {
    case "sku_not_found":
      return `The shop has no SKU ${line.sku}.`;
    case "sku_exists":
      return line.takenBy && skuKey(line.takenBy) !== skuKey(line.sku)
        ? `${line.sku} already stands for the SKU ${line.takenBy}.`
        : `The shop already has a SKU ${line.sku}.`;
    case "below_sold":
      return `The sale has sold ${units(line.sold)} of ${line.sku}, so its quota cannot be ${line.requested}.`;
    case "below_received":
      return `The order has received ${units(line.received)} of ${line.sku}, so it cannot want ${line.requested}. Correct the receipt first.`;
    case "shipment_returned":
      return `${line.returned} of the shipment's ${line.sku} came back. Undo that return first.`;
    case "barcode_taken":
      return line.takenBy === line.sku
        ? `The barcode ${line.barcode} cannot be both a unit's and a case's of ${line.sku}.`
        : `The barcode ${line.barcode} belongs to ${line.takenBy}, so ${line.sku} cannot have it.`;
    case "sku_in_sale":
      return line.bundle
        ? `${line.bundle} has ${line.sku} in it, which only the sale ${line.sale} sells until it has ended.`
        : `${line.sku} is in the sale ${line.sale}, which has not ended.`;
    case "sku_is_bundle":
      return `${line.sku} is a bundle, and has no units of its own. Name its parts instead.`;
    case "sku_is_part":
      return `${line.sku} is a part of ${line.bundles?.join(", ") ?? "a bundle"}${line.bundleCount > (line.bundles?.length ?? 1) ? " and others" : ""}. Take it out of those parts, or archive the bundle, first.`;
    case "sku_has_stock":
      return `${line.sku} has ${units(line.units)}, ${line.incoming} on the way and ${line.waiting} that orders wait for. A bundle has none of its own.`;
    case "order_waiting":
      return `The order is waiting for ${units(line.waiting)} of ${line.sku}, so it can ship ${line.left}, and the request names ${line.requested}.`;
    case "sku_incoming":
      return `${line.sku} has ${units(line.incoming)} on the way. Receive or close its deliveries first.`;
    case "location_required":
      return `${line.sku} is at several locations that sell, so a count must name one.`;
    case "location_short":
      return `${line.location} has ${units(line.units)} of ${line.sku}, and the request needs ${line.requested}.`;
    case "exceeds_delivery":
      return `The delivery has ${units(line.left)} of ${line.sku} left to receive, and the request names ${line.requested}.`;
    case "insufficient_stock":
      return `${line.sku} has ${units(line.available)} available${line.preorderable === undefined ? "" : ` and room for ${line.preorderable} to wait`}, and the order asks for ${line.requested}.`;
    case "stale_count":
      return `The actual of ${line.sku}${line.location ? ` at ${line.location}` : ""} is now ${line.actual}, not ${line.expectedActual}. Check the count and send it again.`;
    case "below_pending":
      return `${line.sku} has ${units(line.pending)} waiting to ship, so its actual cannot be ${line.requested}.${line.orders?.length ? ` That would leave these orders short: ${line.orders.join(", ")}.` : ""}`;
    case "exceeds_order":
      return `The order has ${units(line.left)} of ${line.sku} left for this, and the request names ${line.requested}.`;
    case "invalid_request":
      return `The actual of ${line.sku} is ${line.actual}, and cannot go above ${line.max}.`;
  }
}

function describeIssue({ path, message }: InputIssue): string {
  return path ? `${path}: ${message}.` : `${message}.`;
}

function firstOf<Item>(items: Item[], describe: (item: Item) => string): string {
  const first = items[0] === undefined ? "" : describe(items[0]);
  return items.length > 1 ? `${first} This is the first of ${items.length} problems.` : first;
}

function units(count: number): string {
  return count === 1 ? "1 unit" : `${count} units`;
}
