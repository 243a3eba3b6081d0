import { and, desc, eq } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { skuOf } from "../../db/queries/skus";
import { skus } from "../../db/schema/catalogue";
import { ledger } from "../../db/schema/ledger";
import type { VersionedStock } from "../../stock/records/sku";
import type { SkuDetail } from "../../stock/views/sku-history";

/** Which store has other numbers than the balances on a SKU's last ledger row. Undefined where that shows neither. */
export async function findFault(
  db: Database,
  shopId: number,
  key: string,
  redis: VersionedStock,
): Promise<SkuDetail["fault"]> {
  // In one statement, so that a flush cannot come between the two.
  const [row] = await db
    .select({
      history: { actual: ledger.actual, available: ledger.available },
      mysql: { actual: skus.actual, available: skus.available, version: skus.version },
    })
    .from(ledger, { forceIndex: "by_sku" })
    .innerJoin(skus, skuOf(ledger))
    .where(and(eq(ledger.shopId, shopId), eq(ledger.skuKey, key)))
    .orderBy(desc(ledger.seq))
    .limit(1);
  if (!row) return undefined;
  const { history, mysql } = row;
  const strays = ({ actual, available }: typeof history): boolean =>
    actual !== history.actual || available !== history.available;
  if (strays(mysql)) return { store: "mysql", ...history };
  // At another version, Redis's numbers are of another moment.
  return redis.version === mysql.version && strays(redis) ? { store: "redis", ...history } : undefined;
}
