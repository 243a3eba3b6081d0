import type { PoolConnection } from "mysql2/promise";
import { run } from "../../db/driver/plain-mysql";
import { selection } from "../../db/driver/rows";
import { skus } from "../../db/schema/catalogue";
import { skusAtOnce } from "../../stock/records/location";
import { fieldOf } from "../protocol/keys";
import type { SkuRecord } from "../protocol/packed";
import type { Records, ResidentKind } from "./kind";
import { readLocations } from "./locations";
import { namesOf } from "./name";
import { readSalesBySku } from "./sale-rows";
import { auditSkus } from "./sku-audit";
import { reconcileSkus } from "./sku-reconcile";
import { describeStock } from "./sku-rows";

import { skuWriter } from "./sku-writer";

const LIVE = selection(skus, [
  "shopId",
  "key",
  "code",
  "aliases",
  "actual",
  "available",
  "held",
  "version",
  "archived",
  "levels",
  "incoming",
]);
const PAGE_ROWS = 2_000;

export const skuKind: ResidentKind<SkuRecord> = {
  name: "sku",
  key: "skus",
  writer: skuWriter,

  async select(connection, ids) {
    const [rows] = await run<[unknown[][]]>(connection, [`SELECT ${LIVE.sql} FROM skus WHERE ${ids.match("sku_key")}`]);
    return recordsOf(
      rows,
      await readSalesBySku(
        connection,
        [...ids].map(([shop]) => Number(shop)),
      ),
    );
  },

  async *readAll(connection: PoolConnection, shopId: number) {
    const sales = await readSalesBySku(connection, [shopId]);
    const limit = skusAtOnce((await readLocations(connection, shopId)).list, PAGE_ROWS);
    for (let after = "", count = limit; count === limit; ) {
      const [rows] = await run<[unknown[][]]>(connection, [
        `SELECT ${LIVE.sql} FROM skus FORCE INDEX (PRIMARY)
          WHERE shop_id = ${shopId} AND sku_key > ${connection.escape(after)} ORDER BY sku_key LIMIT ${limit}`,
      ]);
      count = rows.length;
      if (count === 0) return;
      after = LIVE.parse(rows[count - 1] as unknown[]).key;
      yield recordsOf(rows, sales);
    }
  },

  describe: (sku, stored) => ({
    code: sku.code,
    aliases:
      sku.names
        ?.slice(1)
        .map(([, text]) => text)
        .join(", ") || null,
    version: sku.version,
    ...describeStock(sku),
    // Redis may list more, which have ended.
    sales: stored?.sales?.filter((id) => sku.sales?.includes(id)).join(", ") || null,
  }),
  driftProblem: (live, { code, actual, available }) => ({
    sku: code,
    kind: "stores_differ",
    mysql: { actual, available },
    redis: live ? { actual: live.actual, available: live.available } : null,
  }),
  reconcile: reconcileSkus,
  audit: auditSkus,
};

function recordsOf(rows: unknown[][], sales: Map<string, string[]>): Records<SkuRecord> {
  const records: Records<SkuRecord> = new Map();
  for (const row of rows) {
    const { shopId, key, code, aliases, actual, available, held, version, archived, levels, incoming } =
      LIVE.parse(row);
    const field = fieldOf(shopId, key);
    const numbers = { actual, available, held, version, archived };
    records.set(field, {
      code,
      names: namesOf({ key, code, aliases }),
      ...numbers,
      levels: levels ?? undefined,
      incoming: incoming || undefined,
      sales: sales.get(field),
    });
  }
  return records;
}
