import { and, desc, eq, lt } from "drizzle-orm";
import { isAtLocation, ledgerEntry } from "../../db/queries/ledger/ledger";
import { newestStretch } from "../../db/queries/ledger/stretch";
import { findSku } from "../../db/queries/skus";
import { ledger } from "../../db/schema/ledger";
import type { LedgerEntry } from "../../stock/records/ledger";
import type { Result } from "../../stock/results";
import { SkuLedgerQuery } from "../../stock/views/sku-history";
import { skuNotFound } from "../catalogue/read-sku";
import { pageOf, resumeAt, SCREEN_ROWS, type SearchedPage, withinPage } from "../page";
import { markUndone } from "../undo/changes";
import { defineRead } from "../use-case";

/** Far fewer than of the whole ledger, since each may lie in a page of its own on the disk. */
export const SKU_ROWS_SEARCHED_AT_ONCE = 5_000;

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
  ): Promise<Result<SearchedPage<LedgerEntry>>> => {
    const db = context.dbOf(shop);
    const sku = await findSku(db, shop.id, code);
    if (!sku) return skuNotFound(code);
    const ahead = and(
      eq(ledger.shopId, shop.id),
      eq(ledger.skuKey, sku.key),
      cursor ? lt(ledger.seq, Number(cursor)) : undefined,
    );
    const { stretch, stoppedAt } = location
      ? await newestStretch(db, "by_sku", ahead, SKU_ROWS_SEARCHED_AT_ONCE)
      : { stretch: ahead };
    const rows = await db
      .select()
      .from(ledger, { forceIndex: "by_sku" })
      .where(and(stretch, location ? isAtLocation(location) : undefined))
      .orderBy(desc(ledger.seq))
      .limit(limit + 1);
    const items = await markUndone(db, shop.id, withinPage(rows.slice(0, limit).map(ledgerEntry)));
    const { nextCursor } = pageOf(rows, items.length, (last) => String(last.seq));
    return { ok: true, ...resumeAt(stoppedAt, { items, nextCursor }, limit) };
  },
);
