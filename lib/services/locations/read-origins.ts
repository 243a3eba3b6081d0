import { and, desc, eq, gte, inArray, ne, sql } from "drizzle-orm";
import { z } from "zod";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { type LedgerRow, placeOf } from "../../db/queries/ledger/ledger";
import { findOrderSeqs, findOrdersFitting, rowsOfSteps, selectOn, withShipments } from "../../db/queries/orders/orders";
import { resolveKey } from "../../db/queries/sku-names";
import { deliveries } from "../../db/schema/deliveries";
import { ledger } from "../../db/schema/ledger";
import { LocationId, SkuCode } from "../../stock/commands";
import { byLocation, type Share, takeFrom, traceReturns, unitsOfShares } from "../../stock/origins";
import type { LedgerKind } from "../../stock/records/ledger";
import type { Result } from "../../stock/results";
import { groupBy } from "../../util/group-by";
import { shippedFrom } from "../orders/origins";
import { legsLeft } from "../undo/legs";
import { defineRead } from "../use-case";

/** How far back a SKU's history is searched: among its latest rows, for the latest that changed units off sale. */
const [MAX_ROWS_SEARCHED, MAX_ROWS] = [50_000, 1_000];
const RECEIPT_KINDS: readonly LedgerKind[] = ["receive", "arrive", "correct", "correct_arrival"];

/** Units that the row `seq` brought, from `location` if that is known. */
interface Lot {
  seq: number;
  location?: string;
  units: number;
}

/** Where a SKU's units at a location that does not sell came from, oldest first, as far as its history tells. */
export const readOrigins = defineRead(
  { input: z.strictObject({ sku: SkuCode, location: LocationId }), role: "viewer" },
  async ({ dbOf }, { shop }, { sku, location }): Promise<Result<{ origins: Share[] }>> => {
    const db = dbOf(shop);
    const rows = await readRowsOffSale(db, shop.id, await resolveKey(db, shop.id, sku));
    const found = await Promise.all([ofMoves, ofReceipts, ofReturns].map((read) => read(db, shop.id, rows)));
    const lots = replay(rows, new Map(found.flat())).get(location) ?? [];
    return {
      ok: true,
      origins: byLocation(lots.flatMap(({ location, units }) => (location ? { location, units } : []))),
    };
  },
);

/** Oldest first. */
async function readRowsOffSale(db: Database, shopId: number, key: string): Promise<LedgerRow[]> {
  const ofSku = and(eq(ledger.shopId, shopId), eq(ledger.skuKey, key));
  const [earliest] = await db
    .select({ seq: ledger.seq })
    .from(ledger, { forceIndex: "by_sku" })
    .where(ofSku)
    .orderBy(desc(ledger.seq))
    .limit(1)
    .offset(MAX_ROWS_SEARCHED);
  const rows = await db
    .select()
    .from(ledger, { forceIndex: "by_sku" })
    .where(and(ofSku, gte(ledger.seq, earliest?.seq ?? 0), ne(ledger.unsellableChange, 0)))
    .orderBy(desc(ledger.seq))
    .limit(MAX_ROWS);
  return rows.reverse();
}

/** By location: the lots that the rows leave there. `ends` has, by a row's `seq`, the locations at its other end. */
function replay(rows: LedgerRow[], ends: Map<number, Share[]>): Map<string, Lot[]> {
  const [lotsAt, takenBy] = [new Map<string, Lot[]>(), new Map<number | null, Lot[]>()];
  for (const row of rows) {
    const { seq, kind, mends } = row;
    const { location = "", unitsChange: change = 0, units = 0 } = placeOf(row);
    const lots = lotsAt.get(location)?.filter((lot) => lot.units > 0) ?? [{ seq: 0, units: units - change }];
    const other = ends.get(seq) ?? [];
    lotsAt.set(location, lots);
    if (change < 0) {
      const mendsLot = lots.some((lot) => lot.seq === mends);
      const isLikely = (lot: Lot): boolean =>
        mendsLot ? lot.seq === mends : other.some((end) => end.location === lot.location);
      takenBy.set(seq, takeFrom(lots, -change, isLikely));
      continue;
    }
    // Units keep their origin through a move between two locations that do not sell, and an undone write-off.
    const known = takeFrom<Omit<Lot, "seq">>(takenBy.get(kind === "move" ? seq - 1 : mends) ?? other, change);
    // What a return has no origin for has been undone since, and is the first to go.
    lots.push({ seq, units: change - unitsOfShares(known) }, ...known.map((lot) => ({ ...lot, seq })));
  }
  return lotsAt;
}

type Ends = [seq: number, locations: Share[]][];

/** A move's row out is followed by its row in. */
async function ofMoves(db: Database, shopId: number, rows: LedgerRow[]): Promise<Ends> {
  const moves = rows.filter(({ kind }) => kind === "move");
  const byOther = new Map(moves.map((row) => [row.seq - Math.sign(row.unitsChange ?? 0), row]));
  if (byOther.size === 0) return [];
  const others = await db
    .select()
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(eq(ledger.shopId, shopId), inList(ledger.seq, [...byOther.keys()])));
  return others.map((other) => {
    const { location = "", unitsChange = 0 } = placeOf(other);
    return [byOther.get(other.seq)?.seq ?? 0, [{ location, units: Math.abs(unitsChange) }]];
  });
}

/** Damaged units were meant for the delivery's destination. Those of a transfer that was meant for here have its source. */
async function ofReceipts(db: Database, shopId: number, rows: LedgerRow[]): Promise<Ends> {
  const byDelivery = groupBy(
    rows.filter(({ kind }) => RECEIPT_KINDS.includes(kind)),
    ({ reference }) => reference ?? "",
  );
  if (byDelivery.size === 0) return [];
  const end = (name: "from" | "to") => sql<string | null>`JSON_VALUE(${deliveries.record}, ${sql.raw(`'$.${name}'`)})`;
  const found = await db
    .select({ id: deliveries.id, from: end("from"), to: end("to") })
    .from(deliveries)
    .where(and(eq(deliveries.shopId, shopId), inList(deliveries.id, [...byDelivery.keys()])));
  return found.flatMap(({ id, from, to }) =>
    (byDelivery.get(id) ?? []).map((row): Ends[number] => {
      const location = to === row.location ? from : to;
      return [row.seq, location ? [{ location, units: row.quantity }] : []];
    }),
  );
}

async function ofReturns(db: Database, shopId: number, rows: LedgerRow[]): Promise<Ends> {
  const returns = rows.filter(({ kind }) => kind === "return");
  const key = returns[0]?.skuKey;
  if (key === undefined) return [];
  const seqs = await findOrderSeqs(db, shopId, [...new Set(returns.map(({ orderId }) => orderId ?? ""))]);
  const orders = await withShipments(await findOrdersFitting(db, shopId, [...seqs.values()].reverse()), selectOn(db));
  const own = await db
    .select()
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(sql.raw(rowsOfSteps(orders)), eq(ledger.skuKey, key), inArray(ledger.kind, ["return", "unreturn"])))
    .orderBy(ledger.seq);
  const byOrder = groupBy(own, ({ orderId }) => orderId);
  return orders.flatMap((order) => {
    const byKind = groupBy(byOrder.get(order.id) ?? [], ({ kind }) => kind);
    const legs = legsLeft(byKind.get("return") ?? [], byKind.get("unreturn") ?? []).sort((a, b) => a.mends - b.mends);
    const { origins } = traceReturns(
      shippedFrom(order).get(key) ?? [],
      legs.map(({ from, units }) => ({ location: from, units })),
    );
    return legs.map(({ mends }, index): Ends[number] => [mends, origins[index] ?? []]);
  });
}
