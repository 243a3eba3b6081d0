import { eq, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { SelectedFields } from "drizzle-orm/mysql-core";
import { z } from "zod";
import { resolveKeys } from "../../db/queries/sku-names";
import { countAtOnce } from "../../db/queries/skus";
import { skus } from "../../db/schema/catalogue";
import { suppliers } from "../../db/schema/suppliers";
import type { Caller } from "../../engine/types";
import { MAX_LINES } from "../../stock/limits";
import { skuKey } from "../../stock/records/sku";
import { type Result, UNAVAILABLE } from "../../stock/results";
import {
  INVENTORY_PAGE_SIZE,
  type InventoryFilter,
  type InventoryPage,
  type InventoryTotals,
  type InventoryView,
  type LiveLevels,
  type LiveStock,
  type StoredSkus,
} from "../../stock/views/inventory";
import { within } from "../../util/within";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { pageOf } from "../page";
import type { Seller } from "../shops/membership";
import { defineRead } from "../use-case";
import { afterCursor, Cursor, cursorAt } from "./cursor";
import { InventoryQuery, inView, unitsOf } from "./filter";
import { findPage } from "./find-page";
import {
  findNamedSkus,
  findSkus,
  hasBins,
  type NamedSku,
  readLastSeq,
  readProductTotals,
  toStoredSkus,
} from "./stored-skus";

/** Short, since MySQL's numbers can stand in. */
const REDIS_WAIT_MS = 1_000;

export const ReadInventory = InventoryQuery.and(z.object({ cursor: Cursor.optional() }));
export const ReadLiveStock = z.object({
  /** For SKUs that a screen has already. They need no MySQL, and hold through a change of code. */
  keys: z.array(z.string()).max(MAX_LINES).optional(),
  codes: z.array(z.string()).max(MAX_LINES).default([]),
  /** Each may be a barcode instead. */
  scanned: z.boolean().optional(),
});

export const readInventory = defineRead(
  { input: ReadInventory, role: "viewer", mayBeLarge: true },
  async (context, seller: Seller, { cursor, ...filter }): Promise<Result<InventoryPage>> => {
    const db = context.dbOf(seller.shop);
    const lastSeq = await readLastSeq(db, seller.shop.id);
    const rows = await findPage(db, seller.shop.id, filter, cursor && afterCursor(cursor, filter));
    const items = rows.slice(0, INVENTORY_PAGE_SIZE);
    const [stored, products, redis] = await Promise.all([
      toStoredSkus(db, seller, items, lastSeq),
      readProductTotals(db, seller.shop.id, items, filter.location),
      readRedis(
        context,
        seller,
        items.map(({ sku }) => sku.key),
      ),
    ]);
    const { nextCursor } = pageOf(rows, INVENTORY_PAGE_SIZE, (last) =>
      cursorAt(last.sku, last.productName, filter.location, stored.skus.at(-1)?.bundle?.available),
    );
    return { ok: true, stored, redis, products, nextCursor };
  },
);

/**
 * Both stores' numbers for the given SKUs alone, from whichever of the two answers. Unknown codes are left out.
 * In a shop of many locations, only the first `codesRead` are read.
 */
export const readLiveStock = defineRead(
  { input: ReadLiveStock, role: "viewer", mayBeLarge: true, ownDeadline: true },
  async (context, seller: Seller, { scanned, ...asked }): Promise<Result<LiveStock & { codesRead: number }>> => {
    const db = context.dbOf(seller.shop);
    const all = asked.keys ?? asked.codes;
    const atOnce =
      all.length > 2 * INVENTORY_PAGE_SIZE
        ? await within(REDIS_WAIT_MS, countAtOnce(db, seller.shop.id, MAX_LINES))
        : 0;
    const texts = all.slice(0, 2 * Math.max(atOnce ?? 0, INVENTORY_PAGE_SIZE));
    async function find(): Promise<NamedSku[]> {
      if (scanned) return findNamedSkus(db, seller.shop.id, texts);
      return findSkus(db, seller.shop.id, asked.keys ? texts : texts.map(await resolveKeys(db, seller.shop.id, texts)));
    }
    const mysql = await orUnavailable<{ stored: StoredSkus }>(context, async () => {
      const lastSeq = await readLastSeq(db, seller.shop.id);
      const rows = await find();
      return { ok: true, stored: await toStoredSkus(db, seller, rows, lastSeq) };
    });
    // Without MySQL a code's key is a guess. That does no harm, as a screen matches these numbers to SKUs by their keys.
    const keys = asked.keys ? texts : mysql.ok ? mysql.stored.skus.map(({ key }) => key) : texts.map(skuKey);
    const redis = await readRedis(context, seller, keys);
    return mysql.ok || redis
      ? { ok: true, stored: mysql.ok ? mysql.stored : null, redis, codesRead: texts.length }
      : UNAVAILABLE;
  },
);

/** Scans the whole shop. */
export const readInventoryTotals = defineRead(
  { input: InventoryQuery, role: "viewer" },
  async (
    { dbOf },
    { shop },
    { location }: Pick<InventoryFilter, "location"> = {},
  ): Promise<Result<InventoryTotals>> => {
    const db = dbOf(shop);
    const total = (value: SQL): SQL<number> => sql`COALESCE(SUM(${value}), 0)`.mapWith(Number);
    const unarchived = (value: SQLWrapper): SQL<number> => total(sql`IF(${skus.archived}, 0, ${value})`);
    const size = (view: InventoryView): SQL<number> => total(inView(shop.id, view, location));
    const [lastSeq, binned, supplierCount] = await Promise.all([
      readLastSeq(db, shop.id),
      hasBins(db, shop.id),
      db.$count(suppliers, eq(suppliers.shopId, shop.id)),
    ]);
    const scan = <Fields extends SelectedFields>(fields: Fields) =>
      db.select(fields).from(skus, { forceIndex: "PRIMARY" }).where(eq(skus.shopId, shop.id));
    // Side by side, since a location's two sums take as long as all the others.
    const [[totals], [own]] = await Promise.all([
      scan({
        actual: unarchived(skus.actual),
        available: unarchived(skus.available),
        unsellable: unarchived(skus.unsellable),
        incoming: unarchived(skus.incoming),
        waiting: total(sql`${skus.waiting} - ${skus.earmarked}`),
        views: {
          all: size("all"),
          here: total(inView(shop.id, "here")),
          low: size("low"),
          out: size("out"),
          pending: size("pending"),
          archived: size("archived"),
        },
      }),
      location ? scan({ units: unarchived(unitsOf(location)), here: size("here") }) : [],
    ]);
    if (!totals) return UNAVAILABLE;
    const views = { ...totals.views, here: own?.here ?? totals.views.here };
    return {
      ok: true,
      ...totals,
      units: own?.units ?? totals.actual,
      views,
      hasBins: binned,
      hasSuppliers: supplierCount > 0,
      lastSeq,
    };
  },
);

async function readRedis({ engine }: Context, { shop }: Caller, keys: string[]): Promise<LiveLevels | null> {
  const live = await engine.readSkus(shop, keys, REDIS_WAIT_MS);
  return live.ok ? [...live.skus] : null;
}
