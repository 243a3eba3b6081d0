import { and, eq, isNotNull } from "drizzle-orm";
import { inList, plainRows } from "../driver/bulk";
import type { Database } from "../driver/database";
import { inPieces } from "../driver/in-pieces";
import { skuPlaces } from "../schema/catalogue";
import { skuSlices } from "./skus";

const CLEARED_AT_ONCE = 2_000;

/** By `skuKey`, and then by location, which may have been deleted since. */
type Bins = Map<string, Map<string, string>>;

export async function readBins(db: Database, shopId: number, keys: string[]): Promise<Bins> {
  const slices: Bins[] = [];
  for (const some of await skuSlices(db, shopId, keys)) slices.push(await readBinsOfSlice(db, shopId, some));
  return new Map(slices.flatMap((bins) => [...bins]));
}

/** For no more SKUs than may be read at once. */
export async function readBinsOfSlice(db: Database, shopId: number, keys: string[]): Promise<Bins> {
  const query = db
    .select({ key: skuPlaces.skuKey, location: skuPlaces.location, bin: skuPlaces.bin })
    .from(skuPlaces, { forceIndex: "PRIMARY" })
    .where(and(eq(skuPlaces.shopId, shopId), inList(skuPlaces.skuKey, keys), isNotNull(skuPlaces.bin)));
  const bins: Bins = new Map();
  for (const [keyBytes, location, bin] of await plainRows<[Buffer, Buffer, string]>(db, query)) {
    const key = `${keyBytes}`;
    bins.set(key, (bins.get(key) ?? new Map()).set(`${location}`, bin));
  }
  return bins;
}

export async function clearBins(db: Database, shopId: number, location: string): Promise<void> {
  const binned = and(eq(skuPlaces.shopId, shopId), eq(skuPlaces.location, location), isNotNull(skuPlaces.binOrder));
  // Without gap locks, which would hold up a flush of counts at the next location.
  await inPieces(CLEARED_AT_ONCE, (limit) =>
    db.transaction((tx) => tx.update(skuPlaces).set({ bin: null, binOrder: null }).where(binned).limit(limit), {
      isolationLevel: "read committed",
    }),
  );
}
