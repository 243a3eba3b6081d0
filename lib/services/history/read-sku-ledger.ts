import { and, desc, eq, lt } from "drizzle-orm";
import { isAtLocation, ledgerEntry } from "../../db/queries/ledger/ledger";
import { findSku } from "../../db/queries/skus";
import { ledger } from "../../db/schema/ledger";
import type { LedgerEntry } from "../../stock/records/ledger";
import type { Result } from "../../stock/results";
import { SkuLedgerQuery } from "../../stock/views/sku-history";
import { skuNotFound } from "../catalogue/read-sku";
import { type Page, pageOf, SCREEN_ROWS, withinPage } from "../page";
import { defineRead } from "../use-case";

/** Newest first. An archived SKU keeps its history. */
export const readSkuLedger = defineRead(
  { input: SkuLedgerQuery, role: "viewer", key: "read", mayBeLarge: true },
  async (
    context,
    { shop },
    {
      code,
      location,
      limit = SCREEN_ROWS,
      cursor,
    }: { code: string; location?: string; limit?: number; cursor?: string },
  ): Promise<Result<Page<LedgerEntry>>> => {
    const db = context.dbOf(shop);
    const sku = await findSku(db, shop.id, code);
    if (!sku) return skuNotFound(code);
    const rows = await db
      .select()
      .from(ledger, { forceIndex: "by_sku" })
      .where(
        and(
          eq(ledger.shopId, shop.id),
          eq(ledger.skuKey, sku.key),
          location ? isAtLocation(location) : undefined,
          cursor ? lt(ledger.seq, Number(cursor)) : undefined,
        ),
      )
      .orderBy(desc(ledger.seq))
      .limit(limit + 1);
    const items = withinPage(rows.slice(0, limit).map(ledgerEntry));
    return { ok: true, items, nextCursor: pageOf(rows, items.length, (last) => String(last.seq)).nextCursor };
  },
);
