// A shop that has no bundles or pre-orders gets no columns for them.
import { and, eq, sql } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { skus } from "../../db/schema/catalogue";

export async function findFeaturesInUse(
  db: Database,
  shopId: number,
  withArchived: boolean,
): Promise<{ hasBundles: boolean; hasWaiting: boolean; hasPreorders: boolean }> {
  const [found] = await db
    .select({
      bundles: sql`COUNT(${skus.parts})`.mapWith(Number),
      waiting: sql`COALESCE(SUM(${skus.waiting} - ${skus.earmarked}), 0)`.mapWith(Number),
      terms: sql`COUNT(${skus.preorder})`.mapWith(Number),
    })
    .from(skus, { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), withArchived ? undefined : eq(skus.archived, false)));
  const { bundles = 0, waiting = 0, terms = 0 } = found ?? {};
  return { hasBundles: bundles > 0, hasWaiting: waiting > 0, hasPreorders: waiting + terms > 0 };
}

export function withoutUnused<Name extends string>(
  widths: Record<Name, number>,
  inUse: Partial<Record<NoInfer<Name>, boolean>>,
): Record<Name, number> {
  const kept = Object.entries(widths).filter(([name]) => inUse[name as Name] !== false);
  return Object.fromEntries(kept) as Record<Name, number>;
}
