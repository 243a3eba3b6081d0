// Gives earmarked units to the orders that wait for them. MySQL has each SKU's queue, so Redis need keep none.
import { LRUCache } from "lru-cache";
import { format } from "mysql2/promise";
import { run, withConnection } from "../../db/driver/plain-mysql";
import type { QueuedLine } from "../../db/queries/fills";
import { ORDER_BYTES } from "../../db/queries/orders/orders";
import { groupBy } from "../../util/group-by";
import { leadingWithin } from "../../util/leading-within";
import type { QueueChange } from "../protocol/wire";
import type { Stores } from "../shard";
import type { OpenShard } from "../shards";

const SKUS_PER_TURN = 100;
/** A script call's worth, so that new orders wait for no more than that. */
const [LINES_PER_TURN, BYTES_PER_TURN] = [1_000, 200_000];
const SKIP_REJECTED_MS = 60_000;

/** The orders of the first lines, as many as one operation may bring. */
export function ordersOfTurn(lines: QueuedLine[]): QueueChange["orders"] {
  const orders = [...groupBy(lines.slice(0, LINES_PER_TURN), ({ id }) => id)];
  return leadingWithin(orders, BYTES_PER_TURN, ([, own]) => own[0]?.bytes ?? 0).map(([id, own]) => ({
    id,
    lines: own.map(({ sku, quantity }) => ({ sku, quantity })),
  }));
}

export async function readShopsToFill({ pool }: Stores): Promise<[shopId: number, shard: number][]> {
  const [rows] = await withConnection(pool, (connection) =>
    run<[[number, number][]]>(connection, [
      `SELECT id, shard FROM (SELECT DISTINCT shop_id FROM skus FORCE INDEX (by_earmarked) WHERE earmarked > 0) due
        JOIN shops ON id = due.shop_id JOIN checkpoints USING (shard)`,
    ]),
  );
  return rows;
}

export class Filling {
  private readonly running = new Map<number, Promise<boolean>>();
  /** MySQL refuses these shops' fills, and each try costs their shard a rebuild. */
  private readonly rejected = new LRUCache<number, true>({ max: 1_000, ttl: SKIP_REJECTED_MS });

  /** Goes on while it gets anywhere. Gives false if it was stopped, or a store gave no answer. */
  async run(open: OpenShard, shopId: number, isWanted: () => boolean): Promise<boolean> {
    // One that is under way may have read the shop before the caller's units came.
    while (this.running.has(shopId)) await this.running.get(shopId)?.catch(() => {});
    const running = this.fill(open, shopId, isWanted).finally(() => this.running.delete(shopId));
    this.running.set(shopId, running);
    return running;
  }

  private async fill(open: OpenShard, shopId: number, isWanted: () => boolean): Promise<boolean> {
    for (let afterKey = ""; isWanted(); ) {
      if (this.rejected.has(shopId)) return true;
      const turn = await readTurn(open.shard, shopId, afterKey);
      const last = turn.lines.at(-1);
      if (!last) return true;
      const operation = { kind: "fill", byKey: true, ...turn, shop: `${shopId}`, actor: "system" } as const;
      const reply = turn.orders.length > 0 ? await open.decider.admission.submit(operation) : undefined;
      if (reply?.code === "write_rejected") this.rejected.set(shopId, true);
      else if (reply && reply.code !== "queue_changed") return false;
      // SKUs that cannot be filled now must not keep the others from their turn.
      else if (!reply?.units) afterKey = last.sku;
    }
    return false;
  }
}

/** Each SKU's version is read before its queue, so Lua can tell if that has changed since. */
function readTurn({ pool }: Stores, shopId: number, afterKey: string): Promise<QueueChange> {
  return withConnection(pool, async (connection) => {
    const [due] = await run<[[Buffer, number, number][]]>(connection, [
      format(
        `SELECT sku_key, version, earmarked FROM skus FORCE INDEX (by_earmarked)
          WHERE earmarked > 0 AND shop_id = ? AND sku_key > ? ORDER BY sku_key LIMIT ${SKUS_PER_TURN}`,
        [shopId, afterKey],
      ),
    ]);
    if (due.length === 0) return { lines: [], orders: [] };
    const each = Math.ceil(LINES_PER_TURN / due.length);
    const queues = await run<[number, Buffer, number, number][][]>(
      connection,
      due.map(([key, , earmarked]) =>
        format(
          `SELECT seq, id, units, ${ORDER_BYTES} FROM (
            SELECT shop_id, seq, units FROM waiting_lines WHERE shop_id = ? AND sku_key = ? ORDER BY seq LIMIT ?
          ) queue JOIN orders USING (shop_id, seq) ORDER BY seq`,
          [shopId, `${key}`, Math.min(earmarked, each)],
        ),
      ),
    );
    const queued = due.flatMap(([key], index) =>
      (queues[index] ?? []).map(([seq, id, quantity, bytes]) => ({ sku: `${key}`, seq, id: `${id}`, quantity, bytes })),
    );
    return {
      lines: due.map(([key, seen]) => ({ sku: `${key}`, seen })),
      orders: ordersOfTurn(queued.sort((a, b) => a.seq - b.seq)),
    };
  });
}
