// Commands, as the scripts take them.
import type { ChangeStock, CreateSale, Line, PlaceOrder, Shipment } from "../../stock/commands";
import { skuKey } from "../../stock/sku";
import { fingerprintOf, randomId } from "../../util/ids";
import type { CreateSkus } from "../types";
import type { Details, OperationBody, OperationLine } from "./wire";

/** Adds up the lines of each SKU, or 3 + 3 would pass two checks against a stock of 5. */
export function mergeLines(lines: Line[]): Line[] {
  const merged = new Map<string, Line>();
  for (const { sku, quantity } of lines) {
    const key = skuKey(sku);
    merged.set(key, { sku: key, quantity: quantity + (merged.get(key)?.quantity ?? 0) });
  }
  return [...merged.values()];
}

/** The same lines in another order are the same content. */
export function sortedBySku<Item extends { sku: string }>(lines: Item[]): Item[] {
  return lines.toSorted((a, b) => (a.sku < b.sku ? -1 : 1));
}

/** These have no caller's id, but the engine's own retries must not apply them twice. */
function onSkus(
  kind: "create_skus" | "archive_skus" | "restore_skus",
  lines: OperationLine[],
  details: Details,
): OperationBody {
  return { kind, lines, details, key: `engine\n${Date.now().toString(36)}${randomId()}`, fingerprint: kind };
}

export function createSkus({ skus, reason, note }: CreateSkus): OperationBody {
  const lines = skus.map(({ code, actual }) => ({ sku: skuKey(code), code, actual }));
  const created: Details["created"] = skus.map((sku) => [sku.code, sku.name, sku.productId, sku.productName]);
  return onSkus("create_skus", lines, { reason, note, created });
}

export function archiveOrRestore(kind: "archive_skus" | "restore_skus", codes: string[]): OperationBody {
  const lines = [...new Set(codes.map(skuKey))].map((sku) => ({ sku }));
  return onSkus(kind, lines, {});
}

export function changeStock({ id, reason, note, changes }: ChangeStock): OperationBody {
  const lines = changes.map((change) =>
    "by" in change
      ? { sku: skuKey(change.sku), by: change.by }
      : { sku: skuKey(change.sku), actual: change.actual, expectedActual: change.expectedActual },
  );
  return {
    kind: "change_stock",
    key: `stock\n${id}`,
    fingerprint: fingerprintOf([reason, note ?? "", sortedBySku(lines)]),
    lines,
    details: { reason, note: note || undefined, reference: id },
  };
}

export function reserve(command: PlaceOrder): OperationBody {
  const { id, holdSeconds, paid, buyer, sale } = command;
  const lines = mergeLines(command.lines);
  return {
    kind: "reserve",
    orderId: id,
    fingerprint: fingerprintOf([sortedBySku(lines), holdSeconds, paid, buyer, sale]),
    lines,
    holdMs: holdSeconds * 1000,
    paid: paid || undefined,
    buyer: buyer ?? undefined,
    sale: sale ?? undefined,
  };
}

export function orderPart(kind: "cancel_part" | "ship" | "take_back", orderId: string, part: Shipment): OperationBody {
  const lines = part.lines && mergeLines(part.lines);
  return {
    kind,
    orderId,
    key: `order\n${orderId}\n${part.id}`,
    fingerprint: fingerprintOf([kind, lines && sortedBySku(lines)]),
    lines,
    details: { reference: part.id, reason: kind === "take_back" ? "return" : undefined },
  };
}

/** Lua's JSON keeps 14 digits, which would round the last moment of 9999, a common "never", into the year 10000. */
const LATEST_MS = Date.parse("9999-12-31T23:59:59Z");

export function createSale(command: CreateSale): OperationBody {
  const terms = {
    sku: skuKey(command.sku),
    quota: command.quota,
    perBuyerLimit: command.perBuyerLimit ?? 0,
    startsAtMs: Math.min(Date.parse(command.startsAt), LATEST_MS),
    endsAtMs: Math.min(Date.parse(command.endsAt), LATEST_MS),
  };
  return {
    kind: "create_sale",
    saleId: command.id,
    lines: [{ sku: terms.sku }],
    terms: { ...terms, sold: 0, paid: 0, version: 0, fingerprint: fingerprintOf(terms) },
  };
}
