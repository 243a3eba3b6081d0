// The scripts' replies, as callers get them.

import {
  MAX_ALIASES,
  MAX_BUNDLES_OF_PART,
  MAX_LINES,
  MAX_LOCATIONS,
  MAX_LOCATIONS_EVER,
  MAX_ORDER_CHANGES,
  MAX_QUANTITY,
  MAX_SALES_OF_SKU,
  MAX_SHIPMENTS,
} from "../../stock/limits";
import { describeDelivery } from "../../stock/records/delivery";
import { describeLocations, unitsByLocation } from "../../stock/records/location";
import { describeOrder } from "../../stock/records/order";
import { describeSale } from "../../stock/records/sale";
import { type SkuStock, skuKey, stockLevel, UNNAMED } from "../../stock/records/sku";
import {
  type DeliveryResult,
  type InputIssue,
  type LineProblem,
  type LocationsResult,
  type OrderResult,
  type Refusal,
  type SaleResult,
  type SkusResult,
  UNAVAILABLE,
} from "../../stock/results";
import { listOf } from "./packed";
import type { InvalidRule, Refused, Reply } from "./wire";

/** The request's own lines. A code that the shop does not have is named as the caller typed it. */
type Typed = readonly { sku: string }[];

const INVALID: Record<InvalidRule, InputIssue> = {
  sale_sku_missing: { path: "sale", message: "None of the order's lines is for this sale's SKU" },
  buyer_missing: { path: "buyer", message: "This sale has a limit per buyer, so name the buyer" },
  too_many_lines: {
    path: "lines",
    message: `The order would have over ${MAX_LINES} lines, with those that it has dropped`,
  },
  too_many_amendments: { path: "", message: "The order has changed 1000 times, and cannot be amended again" },
  too_many_shipments: {
    path: "",
    message: `The order has ${MAX_SHIPMENTS} shipments, which is the most. Cancel what is left, and order that again`,
  },
  too_many_changes: {
    path: "",
    message: `The order has changed ${MAX_ORDER_CHANGES} times, and can now only be cancelled as a whole. Record a return as a stock change`,
  },
  too_many_units: {
    path: "lines",
    message: `A SKU's lines must add up to at most ${MAX_QUANTITY} units in one return`,
  },
  too_many_sales: {
    path: "items",
    message: `A SKU can be in at most ${MAX_SALES_OF_SKU} sales that are coming, running or have ended in the last two days`,
  },
  too_many_locations_ever: {
    path: "",
    message: `The shop has had ${MAX_LOCATIONS_EVER} locations, which is the most. Rename one, or use the id of a deleted one`,
  },
  too_many_locations: { path: "", message: `A shop can have at most ${MAX_LOCATIONS} locations` },
  location_does_not_sell: { path: "location", message: "Nothing ships from a location that does not sell" },
  missing_not_named: { path: "missing", message: 'Units of this transfer have not arrived, so say "lost" or "back"' },
  listed_twice: { path: "", message: "A SKU is listed twice, under two of its codes" },
  too_many_aliases: {
    path: "aliases",
    message: `A SKU can have at most ${MAX_ALIASES} aliases, with its former codes. Remove one first`,
  },
  ends_too_early: { path: "endsAt", message: "Must be after startsAt" },
  ends_in_past: { path: "endsAt", message: "Must be in the future. Give a later one, or end the sale" },
  transfer_amended: { path: "lines", message: "A transfer's units have left, so only its date can change" },
  part_of_itself: { path: "parts", message: "A bundle cannot be a part of itself" },
  bundle_waits: {
    path: "preorder",
    message: "A bundle takes no pre-orders, so a SKU cannot have both parts and those",
  },
  too_many_bundles: { path: "parts", message: `A SKU can be a part of at most ${MAX_BUNDLES_OF_PART} bundles` },
  bundle_split: { path: "lines", message: "A bundle ships as a whole, so its parts must come to whole bundles" },
  no_longer_bundle: {
    path: "lines",
    message: "The order has as a bundle a SKU that no longer is one. Take that in a new order",
  },
};

export function orderResult(reply: Reply, id: string, typed: Typed = []): OrderResult {
  if (!("order" in reply)) return refusalOf(reply, typed);
  const record = reply.order;
  const codeOf = speller(record.lines, ([key]) => key, listOf(reply.codes));
  return { ok: true, replayed: reply.code === "replayed", order: describeOrder(id, record, codeOf) };
}

export function skusResult(reply: Reply, typed: Typed, namesLocations = false): SkusResult {
  if (!("skus" in reply)) return refusalOf(reply, typed);
  const skus = listOf(reply.skus).map(([code, actual, available, held, levels]): SkuStock => {
    const sku = { code, ...stockLevel(actual, available, held) };
    if (!levels && !namesLocations) return sku;
    const places = [...unitsByLocation({ actual, levels })].map(([location, units]) => ({ location, units }));
    places.sort((a, b) => (a.location < b.location ? -1 : 1));
    return { ...sku, levels: places, ...(reply.namedLevelsOnly && { namedLevelsOnly: true }) };
  });
  return { ok: true, replayed: reply.code === "replayed", skus };
}

export function saleResult(reply: Reply, id: string, typed: Typed = []): SaleResult {
  if (!("codes" in reply && "sale" in reply)) return refusalOf(reply, typed);
  const codeOf = speller(reply.sale.items, ({ sku }) => sku, reply.codes);
  return { ok: true, replayed: reply.code === "replayed", sale: describeSale(id, reply.sale, codeOf) };
}

export function locationsResult(reply: Reply): LocationsResult {
  if (!("locations" in reply)) return refusalOf(reply, []);
  return { ok: true, replayed: reply.code === "replayed", locations: describeLocations(reply.locations) };
}

export function deliveryResult(reply: Reply, id: string, typed: Typed = []): DeliveryResult {
  if (!("delivery" in reply)) return refusalOf(reply, typed);
  const codeOf = speller(reply.delivery.lines, ({ sku }) => sku, reply.codes);
  return { ok: true, replayed: reply.code === "replayed", delivery: describeDelivery(id, reply.delivery, codeOf) };
}

function speller<Line>(lines: Line[], keyOf: (line: Line) => string, codes: string[]): (key: string) => string {
  if (lines.length === 1) return (key) => codes[0] ?? key;
  const byKey = new Map(lines.map((line, index) => [keyOf(line), codes[index]]));
  return (key) => byKey.get(key) ?? key;
}

const NOT_REFUSALS: Record<Exclude<Reply["code"], Refused["code"]>, true> = {
  applied: true,
  replayed: true,
  known: true,
  possible: true,
  not_due: true,
  expired: true,
  queue_changed: true,
};

export function isRefused(reply: Reply): reply is Reply & Refused {
  return !(reply.code in NOT_REFUSALS);
}

/** A refusal that `Refusal` lacks, or has with other fields, does not compile. */
export function refusalOf(reply: Reply, typed: Typed): Refusal {
  if (!isRefused(reply)) throw new Error(`An operation gave another's reply: ${reply.code}.`);
  const { final: _final, ...refused } = reply;
  if ("lines" in refused) return lineRefusal(refused, typed);
  switch (refused.code) {
    case "invalid":
      return { ok: false, code: "invalid_request", issues: [INVALID[refused.rule]] };
    case "sale_not_started":
      return { ok: false, code: refused.code, sale: refused.sale, startsAt: new Date(refused.atMs).toISOString() };
    case "sale_ended":
      return { ok: false, code: refused.code, sale: refused.sale, endsAt: new Date(refused.atMs).toISOString() };
    // Its checkout is still being decided.
    case "unsettled":
      return UNAVAILABLE;
    default:
      return { ok: false, ...refused };
  }
}

function lineRefusal(refused: Extract<Refused, { lines: unknown }>, typed: Typed): Refusal {
  let typedCodes: Map<string, string> | undefined;
  const asTyped = (key: string): string => {
    typedCodes ??= new Map(typed.map(({ sku }) => [skuKey(sku), sku]));
    return typedCodes.get(key.replace(UNNAMED, "")) ?? key;
  };
  const lines = refused.lines.map(
    ({ key, sku, ...problem }) => ({ sku: sku ?? asTyped(key), ...problem }) as LineProblem,
  );
  if (refused.code !== "invalid_request") return { ok: false, code: refused.code, lines };
  const issues = lines.map(({ sku }) => ({ path: "", message: `${sku} would hold more units than a SKU can` }));
  return { ok: false, code: refused.code, issues, lines };
}
