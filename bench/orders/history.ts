import type { ShopRef } from "../../lib/engine/types";
import type { Context } from "../../lib/services/context";
import { HOT_SKU, PLENTY } from "./rig";

const AT_ONCE = 100_000;
const LONG_AGO_MS = Date.UTC(2020, 0, 1);
const DIGITS =
  "(SELECT 0 d UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4 UNION SELECT 5 UNION SELECT 6 UNION SELECT 7 UNION SELECT 8 UNION SELECT 9)";

/** Stores old, cancelled orders for the hot SKU, with scattered ids and their ledger rows, so that the books balance. */
export async function seedHistory({ db }: Context, shop: ShopRef, orders: number): Promise<void> {
  const numbers = `(SELECT a.d * 10000 + b.d * 1000 + c.d * 100 + d.d * 10 + e.d n
    FROM ${DIGITS} a, ${DIGITS} b, ${DIGITS} c, ${DIGITS} d, ${DIGITS} e) numbers`;
  // The SKU's creation is row 1.
  for (let firstSeq = 2; firstSeq < 2 * orders; firstSeq += 2 * AT_ONCE) {
    const seq = `(${firstSeq} + 2 * n)`;
    await db.$client.query(
      `INSERT INTO orders (shop_id, seq, id, status, version, fingerprint, \`lines\`, steps, created_at_ms, expires_at_ms, closed_at_ms)
        SELECT ${shop.id}, ${seq}, LEFT(SHA2(${seq}, 256), 36), 'cancelled', 2, 'old', '[["${HOT_SKU}",1,0,0,1]]',
          CONCAT('[', ${seq}, ',', ${seq} + 1, ']'), ${LONG_AGO_MS}, 0, ${LONG_AGO_MS} FROM ${numbers} ORDER BY n`,
    );
    await db.$client.query(
      `INSERT INTO ledger (shop_id, seq, step_seq, at_ms, kind, sku_key, quantity, actual_change, available_change,
          actual, available, actor, order_id)
        SELECT shop_id, seq + back, seq + back, created_at_ms, IF(back, 'cancel', 'reserve'), '${HOT_SKU}', 1, 0,
          2 * back - 1, ${PLENTY}, ${PLENTY} - 1 + back, 'simulator', id
        FROM orders, (SELECT 0 back UNION SELECT 1) steps WHERE shop_id = ${shop.id} AND seq >= ${firstSeq} ORDER BY 2`,
    );
  }
  await db.$client.query(`UPDATE checkpoints SET last_seq = ${2 * orders + 1} WHERE shard = ${shop.shard}`);
}
