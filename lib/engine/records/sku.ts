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
import { auditDefinitions, countBundles, describeDefinition, reconcileDefinitions } from "./sku-definitions";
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
  "inTransit",
  "parts",
  "preorder",
  "waiting",
  "earmarked",
]);
const PAGE_ROWS = 2_000;

export const skuKind: ResidentKind<SkuRecord> = {
  name: "sku",
  key: "skus",
  writer: skuWriter,

  async select(connection, ids) {
    const [rows] = await run<[unknown[][]]>(connection, [`SELECT ${LIVE.sql} FROM skus WHERE ${ids.match("sku_key")}`]);
    const shopIds = [...ids].map(([shop]) => Number(shop));
    return recordsOf(rows, await readUses(connection, shopIds));
  },

  async *readAll(connection: PoolConnection, shopId: number) {
    const uses = await readUses(connection, [shopId]);
    const limit = skusAtOnce((await readLocations(connection, shopId)).list, PAGE_ROWS);
    for (let after = "", count = limit; count === limit; ) {
      const [rows] = await run<[unknown[][]]>(connection, [
        `SELECT ${LIVE.sql} FROM skus FORCE INDEX (PRIMARY)
          WHERE shop_id = ${shopId} AND sku_key > ${connection.escape(after)} ORDER BY sku_key LIMIT ${limit}`,
      ]);
      count = rows.length;
      if (count === 0) return;
      after = LIVE.parse(rows[count - 1] as unknown[]).key;
      yield recordsOf(rows, uses);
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
    ...describeDefinition(sku),
    "in bundles": sku.inBundles ?? 0,
    // Redis may list more, which have ended.
    sales: stored?.sales?.filter((id) => sku.sales?.includes(id)).join(", ") || null,
  }),
  driftProblem: (live, { code, actual, available }) => ({
    sku: code,
    kind: "stores_differ",
    mysql: { actual, available },
    redis: live ? { actual: live.actual, available: live.available } : null,
  }),
  async reconcile(repair, isThorough) {
    await reconcileSkus(repair, isThorough);
    await reconcileDefinitions(repair);
  },
  async audit(books, findings) {
    await auditSkus(books, findings);
    await auditDefinitions(books, findings);
  },
};

/** What other records name each SKU, by `fieldOf`. */
interface Uses {
  sales: Map<string, string[]>;
  bundles: Map<string, number>;
}

async function readUses(connection: PoolConnection, shopIds: number[]): Promise<Uses> {
  return { sales: await readSalesBySku(connection, shopIds), bundles: await countBundles(connection, shopIds) };
}

function recordsOf(rows: unknown[][], uses: Uses): Records<SkuRecord> {
  const records: Records<SkuRecord> = new Map();
  for (const values of rows) {
    const row = LIVE.parse(values);
    const { code, actual, available, held, version, archived } = row;
    const field = fieldOf(row.shopId, row.key);
    records.set(field, {
      code,
      names: namesOf(row),
      actual,
      available,
      held,
      version,
      archived,
      levels: row.levels ?? undefined,
      incoming: row.incoming || undefined,
      inTransit: row.inTransit || undefined,
      parts: row.parts ?? undefined,
      preorder: row.preorder ?? undefined,
      waiting: row.waiting || undefined,
      earmarked: row.earmarked || undefined,
      // Nothing says when it was, so a queue that was read before now must be read again.
      queueChangedAt: row.waiting || row.preorder ? version : undefined,
      sales: uses.sales.get(field),
      inBundles: uses.bundles.get(field),
    });
  }
  return records;
}
