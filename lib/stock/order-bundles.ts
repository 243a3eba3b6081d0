// Between an order's bundles and the units of their parts, which are all that the shelves and the ledger know.
import { groupBy } from "../util/group-by";
import { sumOf } from "../util/sum-of";
import type { Part } from "./records/bundle";
import type { OrderLine } from "./records/order";

/** Units that one step concerned. */
export interface MovedLine {
  sku: string;
  quantity: number;
  location?: string;
  /** They are a part of that. */
  bundle?: string;
  /** How many of it the step concerned, where that is recorded. */
  bundles?: number;
  /** Of an order as it was placed: those that were not there. */
  waiting?: number;
}

/** So many of a SKU or, with `parts`, of a bundle. */
export interface Item {
  sku: string;
  quantity: number;
  parts?: Part[];
}

/** What an item takes from the shelves. */
export function piecesOf({ sku, quantity, parts }: Item): MovedLine[] {
  return (
    parts?.map((part) => ({ sku: part.sku, quantity: part.quantity * quantity, bundle: sku })) ?? [{ sku, quantity }]
  );
}

/** By bundle: its parts, as the order has them. */
export function recipesOf(lines: Pick<OrderLine, "sku" | "parts">[]): Map<string, Part[]> {
  return new Map(lines.flatMap(({ sku, parts }) => (parts ? [[sku, parts]] : [])));
}

/** What one of a bundle had, and what it has in place of that. */
export interface PartsChange {
  sku: string;
  before: Part[];
  after: Part[];
}

/** In whatever order. */
export function areSameParts(some: Part[], others: Part[]): boolean {
  const quantities = new Map(some.map(({ sku, quantity }) => [sku, quantity]));
  return some.length === others.length && others.every(({ sku, quantity }) => quantities.get(sku) === quantity);
}

/** Whole bundles whose parts were at several locations have those as `pieces`, and no location of their own. */
type GatheredLine = MovedLine & { pieces?: MovedLine[] };

/** Puts a bundle in place of its parts, wherever they come to whole ones. */
export function gatherBundles(lines: MovedLine[], recipes: Map<string, Part[]>): GatheredLine[] {
  const byBundle = groupBy(lines, ({ bundle }) => bundle);
  return lines.flatMap((line): GatheredLine[] => {
    const { bundle: sku, bundles } = line;
    if (!sku) return [line];
    const pieces = byBundle.get(sku) ?? [];
    if (line !== pieces[0]) return [];
    if (bundles) return [{ sku, quantity: bundles }];
    const parts = recipes.get(sku) ?? [];
    const atEach = [...groupBy(pieces, ({ location }) => location)].map(([location, own]) => ({
      sku,
      quantity: wholesIn(own, parts),
      location,
    }));
    if (atEach.every(({ quantity }) => quantity > 0)) return atEach;
    const quantity = wholesIn(pieces, parts);
    return quantity > 0 ? [{ sku, quantity, pieces }] : pieces;
  });
}

/** 0 unless they are exactly some whole bundles. */
function wholesIn(pieces: MovedLine[], parts: Part[]): number {
  const bySku = groupBy(pieces, ({ sku }) => sku);
  const counts = parts.map(({ sku, quantity }) => sumOf(bySku.get(sku) ?? [], (piece) => piece.quantity) / quantity);
  const [first = 0] = counts;
  return bySku.size === parts.length && Number.isInteger(first) && counts.every((count) => count === first) ? first : 0;
}

/** What the buyer still has of each of a bundle's parts. */
export function partsOut({ shipped, parts = [] }: OrderLine): Part[] {
  return parts.map(({ sku, quantity, returned }) => ({ sku, quantity: shipped * quantity - returned }));
}

/**
 * How many of each item the `packed` units come to, bundles first and only whole, and by SKU the units that are `over`.
 */
export function fillParcel<Owed extends Item>(
  owed: Owed[],
  packed: Map<string, number>,
): { items: (Owed & { packed: number })[]; over: Map<string, number> } {
  const over = new Map(packed);
  const items = owed.map((item) => ({ ...item, packed: 0 }));
  for (const item of items.toSorted((a, b) => Number(!a.parts) - Number(!b.parts))) {
    const inOne = piecesOf({ ...item, quantity: 1 });
    item.packed = Math.min(
      item.quantity,
      ...inOne.map(({ sku, quantity }) => Math.floor((over.get(sku) ?? 0) / quantity)),
    );
    for (const { sku, quantity } of inOne) over.set(sku, (over.get(sku) ?? 0) - item.packed * quantity);
  }
  return { items, over };
}
