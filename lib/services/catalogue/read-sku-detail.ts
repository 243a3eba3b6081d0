import { findSku, nameSkus } from "../../db/queries/skus";
import type { Result } from "../../stock/results";
import { OfSku, type SkuDetail } from "../../stock/views/sku-history";
import { findFault } from "../sync/find-fault";
import { defineRead } from "../use-case";
import { skuNotFound } from "./read-sku";
import { skuView } from "./sku-views";

const REDIS_WAIT_MS = 1_000;

/** For the SKU's page, which also opens for an archived SKU and while Redis is away. */
export const readSkuDetail = defineRead(
  { input: OfSku, role: "viewer" },
  async (context, { shop }, { code }): Promise<Result<SkuDetail>> => {
    const { engine } = context;
    const db = context.dbOf(shop);
    const row = await findSku(db, shop.id, code);
    if (!row) return skuNotFound(code);
    const [named, read] = await Promise.all([
      nameSkus(db, shop.id, [row.key]),
      engine.readSkus(shop, [row.key], REDIS_WAIT_MS),
    ]);
    const redis = read.ok ? read.skus.get(row.key) : undefined;
    const name = named.get(row.key)?.name ?? "";
    const sku = skuView(row, redis);
    const fault = redis && sku.stores !== "agree" ? await findFault(db, shop.id, row.key, redis) : undefined;
    return { ok: true, sku, name, archived: row.archived, live: redis !== undefined, fault };
  },
);
