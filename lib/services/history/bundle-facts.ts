// A bundle's number has no ledger row, so the feed tells of it in the events of its parts.
import type { Database } from "../../db/driver/database";
import { availableOf, findBundlesOf, findParts } from "../../db/queries/bundles";
import { nameSkus } from "../../db/queries/skus";
import type { StoredPart } from "../../stock/records/bundle";
import type { BundleFacts, NamedRow } from "./events-of";

/** As they are now. Any later change has an event of its own, so a follower ends with the right numbers. */
export async function readBundleFacts(db: Database, shopId: number, rows: NamedRow[]): Promise<BundleFacts> {
  const changed = new Set(rows.flatMap(({ entry }) => (entry.availableChange === 0 ? [] : entry.skuKey)));
  const [bundlesOf, named] = await Promise.all([
    findBundlesOf(db, shopId, [...changed]),
    nameSkus(db, shopId, [...new Set(rows.flatMap(({ entry }) => entry.bundleKey ?? []))]),
  ]);
  const parts = await findParts(db, shopId, [...rows, ...[...bundlesOf.values()].flat()]);
  const made = (own: StoredPart[]): number => availableOf(own, parts);
  return {
    made,
    codeOf: (key) => named.get(key)?.code ?? key,
    ofPart: new Map(
      [...bundlesOf].map(([key, own]) => [
        key,
        own.map((bundle) => ({ sku: bundle.code, available: made(bundle.parts) })),
      ]),
    ),
  };
}
