// No index serves a search for words, SKUs or a sale, so a large shop is searched a stretch of orders at a time.
import { and, asc, desc, eq, type SQL } from "drizzle-orm";
import type { OrderStatus } from "../../../stock/records/order";
import type { Database } from "../../driver/database";
import { orders } from "../../schema/orders";

/** Whether `by_status` has them in the order that they were placed, and not by the end of their hold. */
export function isIndexedBySeq(status: OrderStatus): boolean {
  return status !== "held" && status !== "expired";
}

/** The `seq` up to which there are at most `count` orders of each status. Undefined where there are no more in all. */
export async function endOfSearch(
  db: Database,
  within: SQL | undefined,
  { statuses, isOldestFirst, count }: { statuses: (OrderStatus | undefined)[]; isOldestFirst: boolean; count: number },
): Promise<number | undefined> {
  const bySeq = (isOldestFirst ? asc : desc)(orders.seq);
  async function lastOf(index: string, condition?: SQL, ...order: SQL[]): Promise<number | undefined> {
    const [last, next] = await db
      .select({ seq: orders.seq })
      .from(orders, { forceIndex: index })
      .where(and(within, condition))
      .orderBy(...order)
      .limit(2)
      .offset(count - 1);
    return next && last?.seq;
  }
  async function endOf(status: OrderStatus | undefined): Promise<number | undefined> {
    if (!status) return lastOf("PRIMARY", undefined, bySeq);
    const ofStatus = eq(orders.status, status);
    if (isIndexedBySeq(status)) return lastOf("by_status", and(ofStatus, eq(orders.expiresAtMs, 0)), bySeq);
    return (await lastOf("by_status", ofStatus)) && lastOf("PRIMARY", undefined, bySeq);
  }
  const ends = (await Promise.all(statuses.map(endOf))).filter((seq) => seq !== undefined);
  return ends.length > 0 ? Math[isOldestFirst ? "min" : "max"](...ends) : undefined;
}
