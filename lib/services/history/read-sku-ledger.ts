import { and, desc, eq, lt } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { isAtLocation, type LedgerRow, ledgerEntry } from "../../db/queries/ledger/ledger";
import { newestStretch } from "../../db/queries/ledger/stretch";
import { findSku } from "../../db/queries/skus";
import { ledger } from "../../db/schema/ledger";
import type { LedgerEntry } from "../../stock/records/ledger";
import type { Result } from "../../stock/results";
import type { HistoryEntry } from "../../stock/views/activity";
import { SkuLedgerQuery } from "../../stock/views/sku-history";
import { skuNotFound } from "../catalogue/read-sku";
import { pageOf, resumeAt, SCREEN_ROWS, type SearchedPage, withinPage } from "../page";
import { markUndone } from "../undo/changes";
import { defineRead } from "../use-case";
import { historyEntries } from "./history-entries";

/** Far fewer than of the whole ledger, since each may lie in a page of its own on the disk. */
export const SKU_ROWS_SEARCHED_AT_ONCE = 5_000;

type Query = { code: string; location?: string; limit?: number; cursor?: string };

export const readSkuLedger = defineRead(
  { input: SkuLedgerQuery, key: "read", mayBeLarge: true },
  ({ dbOf }, { shop }, query: Query): Promise<Result<SearchedPage<LedgerEntry>>> =>
    readPage(dbOf(shop), shop.id, query, async (rows) => rows.map(ledgerEntry)),
);

/** The same for the SKU's page, which tells more. */
export const readSkuHistory = defineRead(
  { input: SkuLedgerQuery, role: "viewer", mayBeLarge: true },
  ({ dbOf }, { shop }, query: Query): Promise<Result<SearchedPage<HistoryEntry>>> =>
    readPage(dbOf(shop), shop.id, query, (rows) => historyEntries(dbOf(shop), shop.id, rows)),
);

/** Newest first. An archived SKU keeps its history. */
async function readPage<Entry extends LedgerEntry>(
  db: Database,
  shopId: number,
  { code, location, limit = SCREEN_ROWS, cursor }: Query,
  describe: (rows: LedgerRow[]) => Promise<Entry[]>,
): Promise<Result<SearchedPage<Entry>>> {
  const sku = await findSku(db, shopId, code);
  if (!sku) return skuNotFound(code);
  const ahead = and(
    eq(ledger.shopId, shopId),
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
  const items = await markUndone(db, shopId, withinPage(await describe(rows.slice(0, limit))));
  const { nextCursor } = pageOf(rows, items.length, (last) => String(last.seq));
  return { ok: true, ...resumeAt(stoppedAt, { items, nextCursor }, limit) };
}
