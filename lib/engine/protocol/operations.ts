// Commands, as the scripts take them. A fingerprint is stored for good, so a field that is added to a command may
// change it only where the field is given.
import type {
  Amendment,
  CreateLocation,
  Line,
  MoveStock,
  OrderPart,
  PlaceOrder,
  Return,
  Shipment,
} from "../../stock/commands";
import type { DefineSku } from "../../stock/commands/catalogue";
import type { Correction, DeliveryAmendment, Receipt, SendDelivery } from "../../stock/commands/deliveries";
import { type CreateSale, type EditSale, itemsOf } from "../../stock/commands/sales";
import { DEFAULT_HOLD_SECONDS } from "../../stock/limits";
import { MAIN } from "../../stock/records/location";
import { skuKey } from "../../stock/records/sku";
import { groupBy } from "../../util/group-by";
import { fingerprintOf, randomId } from "../../util/ids";
import type { CreateSkus, NameSku, OrderUndo, PricedChanges, ReceiptAsRead, StockUndo } from "../types";
import { aboutOf, type NamePair } from "./packed";
import type { Details, NewOrder, Once, OperationBody, StockLine, UnitsLine } from "./wire";

/** Adds up the lines of each SKU, or 3 + 3 would pass two checks against a stock of 5. */
export function mergeLines(lines: UnitsLine[]): UnitsLine[] {
  const merged = new Map<string, UnitsLine>();
  for (const { sku, quantity } of lines) {
    const key = skuKey(sku);
    merged.set(key, { sku: key, quantity: quantity + (merged.get(key)?.quantity ?? 0) });
  }
  return [...merged.values()];
}

type RequestLine = Line & { location?: string; bundle?: string };

/** The same, with each bundle's parts apart. */
function mergeByBundle(lines: RequestLine[]): UnitsLine[] {
  return [...groupBy(lines, ({ bundle }) => bundle && skuKey(bundle))].flatMap(([of, own]) =>
    mergeLines(own).map((line) => (of ? { ...line, of } : line)),
  );
}

/** And for each location apart. */
function mergeByLocation(lines: RequestLine[]): UnitsLine[] {
  return [...groupBy(lines, ({ location }) => location)].flatMap(([location, own]) =>
    mergeByBundle(own).map((line) => ({ ...line, location })),
  );
}

/** The same lines in another order are the same content. */
export function sortedBySku<Item extends { sku: string; location?: string; unitCost?: string | null; of?: string }>(
  lines: Item[],
): Item[] {
  const tie = ({ location, unitCost, of }: Item): string => `${location ?? unitCost}${of ? `\n${of}` : ""}`;
  return lines.toSorted((a, b) => (a.sku < b.sku || (a.sku === b.sku && tie(a) < tie(b)) ? -1 : 1));
}

export function fingerprintWith(content: unknown[], optional: Record<string, unknown>): string {
  const given = Object.entries(optional).filter(([, value]) => value);
  return fingerprintOf(given.length > 0 ? [...content, given] : content);
}

/** These have no caller's id, but the engine's own retries must not apply them twice. */
function onSkus(
  kind: "create_skus" | "archive_skus" | "restore_skus",
  lines: StockLine[],
  details: Details,
): OperationBody {
  return { kind, lines, details, key: `engine\n${Date.now().toString(36)}${randomId()}`, fingerprint: kind };
}

export function createSkus({ skus, reason, note, reference }: CreateSkus): OperationBody {
  const lines = skus.map(({ code, actual, unitCost }) => ({
    sku: skuKey(code),
    name: skuKey(code),
    code,
    actual,
    unitCost,
  }));
  const created: Details["created"] = skus.map((sku) => [sku.code, sku.name, sku.productId, sku.productName]);
  return onSkus("create_skus", lines, { reason, note, reference, created });
}

export function nameSku({ sku, code, aliases }: NameSku): OperationBody {
  const [by, pairOf] = [skuKey(sku), (text: string): NamePair => [skuKey(text), text]];
  const names = { code: code === undefined ? undefined : pairOf(code), aliases: aliases?.map(pairOf) };
  return { kind: "name_sku", lines: [{ sku: by }], by, ...names };
}

export function defineSku({ code, parts, preorder }: DefineSku): OperationBody {
  return {
    kind: "define_sku",
    lines: [{ sku: skuKey(code) }],
    parts: parts === null ? false : parts && mergeLines(parts),
    preorder: preorder === null ? false : preorder && { ...preorder, expectedAt: preorder.expectedAt ?? undefined },
  };
}

/** Whoever undoes a step for the same time is a replay, even if they had worked out other lines. */
function undoOnce({
  step,
  earlierUndos,
}: {
  step: number;
  earlierUndos: number;
}): Omit<Once, "details"> & { byKey: true } {
  return { key: `undo\n${step}\n${earlierUndos}`, fingerprint: "undo", byKey: true };
}

export function undoStock(undo: StockUndo): OperationBody {
  const { step, mended, reason, note } = undo;
  const headline = { type: "stock.undone", step, mended } as const;
  const once = { ...undoOnce(undo), headline, details: { reason, note, reference: `undo-${step}` } };
  return "from" in undo
    ? { kind: "move_stock", from: undo.from, to: undo.to, lines: undo.lines, ...once }
    : { kind: "change_stock", lines: undo.lines, ...once };
}

export function undoOrderStep(orderId: string, undo: OrderUndo): OperationBody {
  return { kind: undo.kind, orderId, lines: undo.lines, ...undoOnce(undo), details: { reference: undo.id } };
}

export function archiveOrRestore(kind: "archive_skus" | "restore_skus", codes: string[]): OperationBody {
  const lines = [...new Set(codes.map(skuKey))].map((sku) => ({ sku }));
  return onSkus(kind, lines, {});
}

export function changeStock({ id, reason, note, changes }: PricedChanges): OperationBody {
  const lines = changes.map(({ location, lots, ...change }) =>
    "by" in change
      ? { sku: skuKey(change.sku), by: change.by, location, lots }
      : { sku: skuKey(change.sku), actual: change.actual, expectedActual: change.expectedActual, location, lots },
  );
  return {
    kind: "change_stock",
    key: `stock\n${id}`,
    fingerprint: fingerprintOf([reason, note ?? "", sortedBySku(lines)]),
    lines,
    details: { reason, note: note || undefined, reference: id },
  };
}

export function moveStock({ id, from, to, reason, note, ...command }: MoveStock): OperationBody {
  const lines = mergeLines(command.lines);
  const fingerprint = fingerprintOf([from, to, reason, note ?? "", sortedBySku(lines)]);
  const details = { reason, note: note || undefined, reference: id };
  return { kind: "move_stock", key: `move\n${id}`, fingerprint, from, to, lines, details };
}

export function reserve(command: PlaceOrder): NewOrder {
  const { id, holdSeconds, paid, buyer, sale, channel, note, preorder } = command;
  const lines = mergeLines(command.lines);
  return {
    kind: "reserve",
    orderId: id,
    fingerprint: fingerprintWith([sortedBySku(lines), holdSeconds, paid, buyer, sale], { channel, note, preorder }),
    lines,
    holdMs: holdSeconds * 1000,
    paid: paid || undefined,
    preorder: preorder || undefined,
    about: aboutOf({ buyer, saleId: sale, channel, note }),
  };
}

/** What the changes to an order that have an id of their own share. */
function partOf<Kind extends string>(
  kind: Kind,
  orderId: string,
  part: { id: string; lines?: RequestLine[]; expectedVersion?: number },
  optional: Record<string, unknown> = {},
): Once & { kind: Kind; orderId: string; lines?: UnitsLine[]; expectedVersion?: number } {
  const { id, expectedVersion } = part;
  const lines = part.lines && mergeByBundle(part.lines);
  const fingerprint = fingerprintWith([kind, lines && sortedBySku(lines)], { ...optional, expectedVersion });
  return {
    kind,
    orderId,
    key: `order\n${orderId}\n${id}`,
    fingerprint,
    lines,
    expectedVersion,
    details: { reference: id },
  };
}

export function cancelPart(orderId: string, part: OrderPart): OperationBody {
  return partOf("cancel_part", orderId, part);
}

export function amend(orderId: string, amendment: Amendment): OperationBody {
  const { id, lines, holdSeconds, preorder, expectedVersion } = amendment;
  const wanted = lines?.filter(({ quantity }) => quantity > 0);
  const renewed = amendment.newParts && [...new Set(amendment.newParts.map(skuKey))].sort();
  return {
    ...partOf("amend", orderId, { id, lines: wanted, expectedVersion }, { holdSeconds, preorder, renewed }),
    items: renewed?.map((sku) => ({ sku })),
    preorder: preorder || undefined,
    holdMs: (holdSeconds ?? DEFAULT_HOLD_SECONDS) * 1000,
    extends: holdSeconds !== undefined,
  };
}

export function ship(orderId: string, shipment: Shipment & { partly?: true }): OperationBody {
  const tracking = shipment.tracking ?? undefined;
  const placed = (shipment.lines ?? []).map((line) => ({ ...line, location: line.location ?? shipment.location }));
  const named = sortedBySku(mergeByLocation(placed.filter((line) => line.location)));
  const picks = named.length > 0 ? named : undefined;
  const location = shipment.lines ? undefined : shipment.location;
  return {
    ...partOf("ship", orderId, shipment, { tracking, picks, location }),
    tracking,
    picks,
    location,
    partly: shipment.partly,
  };
}

export function takeBack(orderId: string, command: Return): OperationBody {
  const placed = command.lines.map(({ sku, quantity, bundle, ...own }) => {
    const isRestocked = own.restock ?? (own.location !== undefined || command.restock !== false);
    return { sku, quantity, bundle, location: isRestocked ? (own.location ?? command.location ?? MAIN) : undefined };
  });
  const parts = mergeByLocation(placed);
  const isPlain = parts.every(({ location }) => location === MAIN);
  const operation = partOf("take_back", orderId, command, { parts: !isPlain && sortedBySku(parts) });
  return { ...operation, parts, details: { ...operation.details, reason: "return" } };
}

/** Lua's JSON keeps 14 digits, which would round the last moment of 9999, a common "never", into the year 10000. */
const LATEST_MS = Date.parse("9999-12-31T23:59:59Z");

function timeOf(instant: string): number {
  return Math.min(Date.parse(instant), LATEST_MS);
}

export function editSale(saleId: string, { startsAt, endsAt, items, perBuyerLimit, ...edit }: EditSale): OperationBody {
  return {
    kind: "edit_sale",
    saleId,
    startsAtMs: startsAt === undefined ? undefined : timeOf(startsAt),
    endsAtMs: endsAt === undefined ? undefined : timeOf(endsAt),
    items: items?.map(({ sku, quota }) => ({ sku: skuKey(sku), quota })),
    perBuyerLimit: perBuyerLimit === null ? 0 : perBuyerLimit,
    paused: edit.paused,
    expectedVersion: edit.expectedVersion,
  };
}

export function createSale(command: CreateSale): OperationBody {
  const quotas = itemsOf(command).map(({ sku, quota }) => ({ sku: skuKey(sku), quota }));
  const rules = {
    perBuyerLimit: command.perBuyerLimit ?? 0,
    startsAtMs: timeOf(command.startsAt),
    endsAtMs: timeOf(command.endsAt),
    exclusive: command.exclusive || undefined,
  };
  const fingerprint = fingerprintOf({
    ...(quotas.length === 1 ? quotas[0] : { items: sortedBySku(quotas) }),
    ...rules,
  });
  const items = quotas.map((item) => ({ ...item, sold: 0, paid: 0 }));
  return { kind: "create_sale", saleId: command.id, terms: { items, ...rules, version: 0, fingerprint } };
}

export function createLocation({ id, name, sells }: CreateLocation): OperationBody {
  return { kind: "create_location", location: { id, name, sells, fingerprint: fingerprintOf([name, sells]) } };
}

export function sendDelivery({ id, to, ...command }: SendDelivery): OperationBody {
  const lines = command.lines.map(({ sku, quantity, unitCost }) => ({
    sku: skuKey(sku),
    quantity,
    received: 0,
    unitCost: unitCost ?? undefined,
  }));
  const about = {
    to,
    from: command.from ?? undefined,
    supplier: command.supplier ?? undefined,
    expectedAt: command.expectedAt ?? undefined,
    note: command.note || undefined,
  };
  const fingerprint = fingerprintOf([about, sortedBySku(lines)]);
  const delivery = { ...about, lines, fingerprint, status: "open", version: 0, createdAtMs: 0 } as const;
  return { kind: "send_delivery", deliveryId: id, delivery };
}

export function receiveDelivery(deliveryId: string, receipt: Receipt): OperationBody {
  const lines = receipt.lines?.map(({ sku, quantity, damaged = 0, unitCost }) => ({
    sku: skuKey(sku),
    quantity,
    damaged,
    unitCost: unitCost ?? undefined,
  }));
  return {
    kind: "receive_delivery",
    deliveryId,
    key: `delivery\n${deliveryId}\n${receipt.id}`,
    fingerprint: fingerprintOf([lines && sortedBySku(lines)]),
    lines,
    expectedVersion: receipt.expectedVersion,
    details: { reason: "received", reference: receipt.id },
  };
}

export function amendDelivery(deliveryId: string, amendment: DeliveryAmendment): OperationBody {
  const { id, expectedVersion } = amendment;
  const lines = amendment.lines?.map(({ sku, quantity, unitCost }) => ({
    sku: skuKey(sku),
    quantity,
    unitCost: unitCost ?? undefined,
    keepsCost: unitCost === undefined || undefined,
  }));
  const expectedAt = amendment.expectedAt === null ? false : amendment.expectedAt;
  const once = {
    key: `amendment\n${deliveryId}\n${id}`,
    fingerprint: fingerprintOf([lines && sortedBySku(lines), expectedAt]),
  };
  return {
    kind: "amend_delivery",
    deliveryId,
    lines,
    expectedAt,
    expectedVersion,
    ...once,
    details: { reference: id },
  };
}

export function correctReceipt(
  deliveryId: string,
  { id, lines: typed }: Correction,
  read: ReceiptAsRead,
): OperationBody {
  const { receiptId, seq: mends, version: expectedVersion, was, lines } = read;
  const asked = typed.map(({ sku, quantity, damaged, unitCost }) => ({
    sku: skuKey(sku),
    quantity,
    damaged,
    unitCost,
  }));
  return {
    kind: "correct_receipt",
    byKey: true,
    ...{ deliveryId, receiptId, mends, expectedVersion, was, lines },
    key: `correction\n${deliveryId}\n${fingerprintOf(receiptId)}\n${id}`,
    fingerprint: fingerprintOf(sortedBySku(asked)),
    details: { reason: "received", reference: id },
  };
}
