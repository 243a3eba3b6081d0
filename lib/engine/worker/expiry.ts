// Ends holds on time. MySQL's index has them in the order that they end, so Redis need keep no list of them.
import { LRUCache } from "lru-cache";
import { run, withConnection } from "../../db/driver/plain-mysql";
import { fieldOf } from "../protocol/keys";
import type { Stores } from "../shard";
import type { OpenShard } from "../shards";

/** Half a script call, so that new orders ride along while a backlog of holds expires. */
const LINES_PER_TURN = 500;
/** An order's size is not known until it has been read, so a backlog starts with few. */
const FIRST_ORDERS = 8;
const SKIP_REJECTED_MS = 60_000;

/** The shops that have a hold, with when their first one ends. Each costs MySQL one step down an index. */
export async function readFirstExpiries(
  { pool }: Stores,
  condition = "TRUE",
): Promise<{ shopId: number; shard: number; atMs: number }[]> {
  // The index gives the order. Told to sort, MariaDB would read every hold.
  const first = `SELECT expires_at_ms FROM orders FORCE INDEX (by_status)
    WHERE shop_id = shops.id AND status = 'held' LIMIT 1`;
  const [rows] = await withConnection(pool, (connection) =>
    run<[[number, number, number | null][]]>(connection, [
      `SELECT id, shard, (${first}) FROM shops WHERE ${condition}`,
    ]),
  );
  return rows.flatMap(([shopId, shard, atMs]) => (atMs === null ? [] : { shopId, shard, atMs }));
}

export class Expiry {
  /** MySQL refuses to end these holds, and each try costs their shard a rebuild. */
  private readonly rejected = new LRUCache<string, true>({ max: 1_000, ttl: SKIP_REJECTED_MS });

  /** Goes on while it gets anywhere. Shops share each turn, so that one's backlog does not make another's holds late. */
  async run(open: OpenShard, nowMs: () => number, isWanted: () => boolean): Promise<void> {
    for (let count = FIRST_ORDERS; isWanted(); ) {
      const due = (await readFirstExpiries(open.shard, `shard = ${open.shard.number}`)).filter(
        ({ atMs }) => atMs <= nowMs(),
      );
      const each = Math.ceil(count / due.length);
      const lineCounts = (
        await Promise.all(due.map(({ shopId }) => this.expireSome(open, shopId, each, nowMs())))
      ).flat();
      if (lineCounts.length === 0) return;
      count = Math.min(4 * count, Math.ceil(LINES_PER_TURN / Math.max(...lineCounts)));
    }
  }

  /** Gives how many lines each order had. */
  private async expireSome(
    { shard, decider }: OpenShard,
    shopId: number,
    count: number,
    nowMs: number,
  ): Promise<number[]> {
    const [rows] = await withConnection(shard.pool, (connection) =>
      run<[[Buffer][]]>(connection, [
        `SELECT id FROM orders FORCE INDEX (by_status) WHERE shop_id = ${shopId} AND status = 'held'
          AND expires_at_ms <= ${Math.floor(nowMs)} ORDER BY expires_at_ms LIMIT ${count + this.rejected.size}`,
      ]),
    );
    const ids = rows.map(([id]) => `${id}`).filter((id) => !this.rejected.has(fieldOf(shopId, id)));
    const expiries = ids.slice(0, count).map(async (orderId) => {
      const reply = await decider.admission.submit({ kind: "expire", orderId, shop: `${shopId}`, actor: "system" });
      if (reply.code === "write_rejected") this.rejected.set(fieldOf(shopId, orderId), true);
      return reply.code === "expired" ? [reply.lineCount] : [];
    });
    return (await Promise.all(expiries)).flat();
  }
}
