import { afterAll, beforeAll, expect, it } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { openTrader } from "../../../test/trader";
import { FEW_ROWS } from "../../db/queries/orders/scope";
import { FILTERED_AT_ONCE, readOrderPage } from "./read-orders";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());

it("ends a page early where a filter has passed over many orders, and leads on from there", async () => {
  const shop = await openTrader(context, { A: 99 });
  await shop.place("first", { A: 1 });
  const [{ seq }] = await shop.query("SELECT seq FROM orders WHERE shop_id = ?", [shop.shop.id]);
  const later = `WITH RECURSIVE up (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM up WHERE n < 299)
    SELECT ${seq} + 300 * a.n + b.n + 1 AS n FROM up a, up b HAVING n <= ${seq + FILTERED_AT_ONCE}`;
  await shop.query(
    `INSERT INTO orders (shop_id, seq, id, status, version, fingerprint, \`lines\`, steps, created_at_ms, expires_at_ms, closed_at_ms)
      SELECT ?, n, n, 'cancelled', 1, '', '[]', '[]', 1, 0, 1 FROM (${later}) later`,
    [shop.shop.id],
  );
  // Too many rows of the SKU to list its orders by.
  await shop.query(
    `INSERT INTO ledger (shop_id, seq, step_seq, at_ms, kind, sku_key, quantity, actual_change, available_change, actual, available, actor)
      SELECT shop_id, seq, seq, 1, 'set', 'a', 0, 0, 0, 0, 0, 'cli' FROM orders WHERE shop_id = ? AND seq > ? LIMIT ?`,
    [shop.shop.id, seq, FEW_ROWS],
  );
  await shop.query("UPDATE skus SET last_seq = ? WHERE shop_id = ?", [seq + FILTERED_AT_ONCE, shop.shop.id]);

  const page = (cursor?: string) => readOrderPage(context.dbOf(shop.shop), shop.shop.id, { sku: "A", cursor }, 100);
  expect(await page()).toMatchObject({ items: [], nextCursor: `${seq + 1}` });
  expect(await page(`${seq + 1}`)).toMatchObject({ items: [{ id: "first" }], nextCursor: null });
});
