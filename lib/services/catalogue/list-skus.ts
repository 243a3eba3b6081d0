import { and, eq, gt } from "drizzle-orm";
import { findSku, findSkuRows, fittingSkus } from "../../db/queries/skus";
import { products, skus } from "../../db/schema/catalogue";
import { invalidRequest, type Result } from "../../stock/results";
import type { CatalogueSku } from "../../stock/views/catalogue";
import { productOfSku } from "../inventory/filter";
import { matchesSearch } from "../inventory/search";
import { type Page, WRONG_CURSOR, withinPage } from "../page";
import { defineRead } from "../use-case";
import { describeSkus, type Reader } from "./sku-views";

export interface ListSkus {
  /** Words, each part of the code, the SKU's name or its product's, or a barcode or a bin. */
  q?: string;
  limit: number;
  cursor?: string;
}

/** In order of key, so that a reader who pages through meets each SKU once, whatever is added or renamed meanwhile. */
export const listSkus = defineRead(
  { mayBeLarge: true },
  async (context, reader: Reader, input: ListSkus): Promise<Result<Page<CatalogueSku>>> => {
    const db = context.dbOf(reader.shop);
    const { shop } = reader;
    const { q = "", limit, cursor } = input;
    const last = Buffer.from(cursor ?? "", "base64url").toString();
    // The cursors of 0.2.0 hold a code.
    const after = cursor && ((await findSkuRows(db, shop.id, [last]))[0] ?? (await findSku(db, shop.id, last)));
    if (cursor && !after) return invalidRequest([{ path: ["cursor"], message: WRONG_CURSOR }]);
    const found = await db
      .select({ key: skus.key })
      .from(skus)
      .leftJoin(products, productOfSku)
      .where(
        and(
          eq(skus.shopId, shop.id),
          eq(skus.archived, false),
          after ? gt(skus.key, after.key) : undefined,
          matchesSearch(shop.id, q),
        ),
      )
      .orderBy(skus.key)
      .limit(limit + 1);
    const keys = await fittingSkus(
      db,
      shop.id,
      found.slice(0, limit).map(({ key }) => key),
    );
    const live = await describeSkus(context, reader, await findSkuRows(db, shop.id, keys));
    if (!live.ok) return live;
    const items = withinPage(live.skus);
    const lastKey = items.length < found.length && keys[items.length - 1];
    return { ok: true, items, nextCursor: lastKey ? Buffer.from(lastKey).toString("base64url") : null };
  },
);
