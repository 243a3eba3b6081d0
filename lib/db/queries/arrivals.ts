import { and, eq, or } from "drizzle-orm";
import { awaited } from "../../stock/records/delivery";
import type { Arrival } from "../../stock/records/preorder";
import { groupBy } from "../../util/group-by";
import { sumOf } from "../../util/sum-of";
import type { Database } from "../driver/database";
import { deliveries } from "../schema/deliveries";
import { hasLine } from "./deliveries";

/** With more, it takes less time to read every open delivery than to search each for them. */
const MAX_KEYS_SEARCHED = 12;

/** By key: what open purchase orders await of each, the earliest first, and those without a date last. */
export async function findArrivals(db: Database, shopId: number, keys: string[]): Promise<Map<string, Arrival[]>> {
  const arrivals = new Map(keys.map((key): [string, Arrival[]] => [key, []]));
  if (keys.length === 0) return arrivals;
  const mayHaveOne = keys.length <= MAX_KEYS_SEARCHED ? or(...keys.map(hasLine)) : undefined;
  const rows = await db
    .select({ id: deliveries.id, record: deliveries.record })
    .from(deliveries, { forceIndex: "by_status" })
    .where(and(eq(deliveries.shopId, shopId), eq(deliveries.status, "open"), mayHaveOne));
  const timeOf = ({ record }: (typeof rows)[number]): number =>
    record.expectedAt ? Date.parse(record.expectedAt) : Number.MAX_SAFE_INTEGER;
  for (const { id, record } of rows.filter(({ record }) => !record.from).sort((a, b) => timeOf(a) - timeOf(b))) {
    for (const [key, lines] of groupBy(record.lines, ({ sku }) => sku)) {
      const units = sumOf(lines, awaited);
      if (units > 0) arrivals.get(key)?.push({ deliveryId: id, expectedAt: record.expectedAt ?? null, units });
    }
  }
  return arrivals;
}
