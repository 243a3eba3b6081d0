import { and, eq } from "drizzle-orm";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { skus } from "../../db/schema/catalogue";
import { waitingLines } from "../../db/schema/orders";
import { stillWaiting } from "../../stock/records/preorder";
import type { WaitedSku } from "../../stock/views/deliveries";
import type { Overview } from "../../stock/views/overview";
import { readUnsellableIncoming } from "../reorder/unsellable-incoming";

const SKUS_NAMED = 5;

/** The SKUs of which more is waiting than is on its way to locations that sell, the shortest first. */
export async function findUncovered(db: Database, shopId: number): Promise<Overview["uncovered"]> {
  const short = (await findWaitedSkus(db, shopId))
    .filter((sku) => sku.waiting > sku.incoming)
    .sort((a, b) => b.waiting - b.incoming - (a.waiting - a.incoming));
  return { count: short.length, skus: short.slice(0, SKUS_NAMED) };
}

/** The SKUs that have a queue of orders: all of them, or those among `keys`. */
export async function findWaitedSkus(db: Database, shopId: number, keys?: string[]): Promise<WaitedSku[]> {
  const queues = db
    .selectDistinct({ skuKey: waitingLines.skuKey })
    .from(waitingLines)
    .where(and(eq(waitingLines.shopId, shopId), keys && inList(waitingLines.skuKey, keys)))
    .as("queues");
  const { key, code, waiting, earmarked, incoming } = skus;
  const rows = await db
    .select({ key, code, waiting, earmarked, incoming })
    .from(queues)
    .innerJoin(skus, and(eq(skus.shopId, shopId), eq(skus.key, queues.skuKey)), { forceIndex: "PRIMARY" });
  const unsellable = rows.some((row) => row.incoming > 0) ? await readUnsellableIncoming(db, shopId) : undefined;
  return rows.map((row) => ({
    code: row.code,
    waiting: stillWaiting(row),
    incoming: Math.max(row.incoming - (unsellable?.get(row.key) ?? 0), 0),
  }));
}
