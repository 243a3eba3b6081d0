// When units that are not there should come.
import { z } from "zod";
import type { Database } from "../../db/driver/database";
import { findArrivals } from "../../db/queries/arrivals";
import type { OrderRow } from "../../db/queries/orders/orders";
import { findPlacesInQueues } from "../../db/queries/orders/waiting";
import { resolveKeys } from "../../db/queries/sku-names";
import { findSkuRows, type SkuRow } from "../../db/queries/skus";
import { Line, listOf } from "../../stock/commands";
import { MAX_LINES } from "../../stock/limits";
import { linesBySku } from "../../stock/records/order";
import { expectedAtOf, preorderable, stillWaiting } from "../../stock/records/preorder";
import type { Result } from "../../stock/results";
import type { PreorderProspect } from "../../stock/views/orders";
import { groupBy } from "../../util/group-by";
import { sumOf } from "../../util/sum-of";
import { defineRead } from "../use-case";

/** By key, where it is known: when the last unit that the order waits for should come. */
export async function findExpected(db: Database, { shopId, seq, lines }: OrderRow): Promise<Map<string, string>> {
  const keys = [...linesBySku(lines).values()].flatMap(({ sku, waiting }) => (waiting ? sku : []));
  if (keys.length === 0) return new Map();
  const [rows, places] = await Promise.all([findSkuRows(db, shopId, keys), findPlacesInQueues(db, shopId, keys, seq)]);
  return datesOf(db, shopId, rows, ({ key, earmarked }) => (places.get(key) ?? 0) - earmarked);
}

/** Of a request that would have added `lines` to an order, and was refused for its `short` units. */
export const offerPreorder = defineRead(
  { input: z.strictObject({ lines: z.array(Line).max(MAX_LINES), short: listOf(Line) }), role: "viewer" },
  async ({ dbOf }, { shop }, { lines, short }): Promise<Result<PreorderProspect>> => {
    const db = dbOf(shop);
    const keyOf = await resolveKeys(
      db,
      shop.id,
      [...lines, ...short].map(({ sku }) => sku),
    );
    const loose = groupBy(lines, ({ sku }) => keyOf(sku));
    const lacking = new Map(short.map(({ sku, quantity }) => [keyOf(sku), quantity]));
    const unitsOf = ({ key }: SkuRow): number => lacking.get(key) ?? 0;
    const rows = (await findSkuRows(db, shop.id, [...lacking.keys()])).filter(({ preorder }) => preorder);
    const obstacles = rows.flatMap((row): PreorderProspect["obstacles"] => {
      const [sku, room] = [row.code, preorderable(row)];
      // What a bundle takes of a SKU never waits.
      if (unitsOf(row) > sumOf(loose.get(row.key) ?? [], ({ quantity }) => quantity))
        return [{ sku, why: "bundle", room }];
      return unitsOf(row) > room ? [{ sku, why: "limit", room }] : [];
    });
    if (rows.length < lacking.size || obstacles.length > 0) return { ok: true, waits: [], obstacles };
    const dates = await datesOf(db, shop.id, rows, (row) => stillWaiting(row) + unitsOf(row));
    return {
      ok: true,
      obstacles,
      waits: rows.map((row) => ({ sku: row.code, quantity: unitsOf(row), expectedAt: dates.get(row.key) })),
    };
  },
);

async function datesOf(
  db: Database,
  shopId: number,
  rows: SkuRow[],
  placeOf: (row: SkuRow) => number,
): Promise<Map<string, string>> {
  const arrivals = await findArrivals(
    db,
    shopId,
    rows.map(({ key }) => key),
  );
  return new Map(
    rows.flatMap((row) => {
      const expectedAt = expectedAtOf(row.preorder, arrivals.get(row.key) ?? [], placeOf(row));
      return expectedAt ? [[row.key, expectedAt]] : [];
    }),
  );
}
