import type { ShopRef } from "../../lib/engine/types";
import type { Context } from "../../lib/services/context";
import { HOT_SKU, PLENTY } from "./rig";

const AT_ONCE = 100_000;
const DIGITS =
  "(SELECT 0 d UNION SELECT 1 UNION SELECT 2 UNION SELECT 3 UNION SELECT 4 UNION SELECT 5 UNION SELECT 6 UNION SELECT 7 UNION SELECT 8 UNION SELECT 9)";

/**
 * Stores holds for the hot SKU, with scattered ids and their ledger rows, so that the books balance. Nothing of the shard
 * may be in flight, and the SKU must have had no order. Redis finds out at the next one.
 */
export async function seedHistory(
  { dbOf }: Context,
  shop: ShopRef,
  orders: number,
  expiresAtMs = Date.UTC(2100, 0),
): Promise<void> {
  const query = async (sql: string): Promise<unknown> =>
    (await dbOf(shop).$client.query({ sql, rowsAsArray: true }))[0];
  const before = Number(`${await query(`SELECT last_seq FROM checkpoints WHERE shard = ${shop.shard}`)}`);
  const numbers = `(SELECT a.d * 10000 + b.d * 1000 + c.d * 100 + d.d * 10 + e.d + 1 n
    FROM ${DIGITS} a, ${DIGITS} b, ${DIGITS} c, ${DIGITS} d, ${DIGITS} e) numbers`;
  for (let done = 0; done < orders; done += AT_ONCE) {
    const seq = `(${before + done} + n)`;
    await query(
      `INSERT INTO orders (shop_id, seq, id, status, version, fingerprint, \`lines\`, steps, created_at_ms, expires_at_ms, closed_at_ms)
        SELECT ${shop.id}, ${seq}, CONCAT(CRC32(${seq}), '-', CRC32(-${seq}), '-', ${seq}), 'held', 1, 'old', '[["${HOT_SKU}",1,0,0,0]]',
          CONCAT('[', ${seq}, ']'), ${Date.now()}, ${expiresAtMs}, 0 FROM ${numbers} WHERE n <= ${orders - done} ORDER BY n`,
    );
    await query(
      `INSERT INTO ledger (shop_id, seq, step_seq, at_ms, kind, sku_key, quantity, actual_change, available_change,
          actual, available, held, actor, order_id)
        SELECT shop_id, seq, seq, created_at_ms, 'reserve', '${HOT_SKU}', 1, 0, -1,
          ${PLENTY}, ${PLENTY} - (seq - ${before}), seq - ${before}, 'simulator', id
        FROM orders WHERE shop_id = ${shop.id} AND seq > ${before + done} ORDER BY seq`,
    );
  }
  await query(`UPDATE skus SET available = available - ${orders}, held = ${orders}, version = version + ${orders},
    last_seq = ${before + orders} WHERE shop_id = ${shop.id} AND sku_key = '${HOT_SKU}'`);
  await query(`UPDATE checkpoints SET last_seq = ${before + orders} WHERE shard = ${shop.shard}`);
}
