import { insertRows } from "../../db/driver/rows";
import type { SkuRow } from "../../db/queries/skus";
import { costChanges } from "../../db/schema/catalogue";
import type { Actor } from "../../stock/records/ledger";

/** The statements that book costs which a person has set. `rows` are locked, and have the new `unitCost`. */
export function setCosts(rows: SkuRow[], actor: Actor): string[] {
  const atMs = Date.now();
  return insertRows(
    costChanges,
    rows.map(({ shopId, key, unitCost }) => ({ shopId, skuKey: key, atMs, unitCost, actor })),
  );
}
