// Units sold, rolled up from the ledger when someone looks. No order reads or writes these tables.
import { bigint, index, int, mysqlTable, primaryKey } from "drizzle-orm/mysql-core";
import { seqColumn, shopIdColumn, skuKeyColumn, timeColumn } from "./columns";

const units = () => bigint("units", { mode: "number" }).notNull();
const slot = () => int("slot").notNull();

/** How much of a shop's ledger the other tables hold. Whoever writes them locks this row first. */
export const soldCursors = mysqlTable("sold_cursors", {
  shopId: shopIdColumn().primaryKey(),
  lastSeq: seqColumn("last_seq").notNull().default(0),
  caughtUpAtMs: timeColumn("caught_up_at_ms").notNull().default(0),
});

/** For the chart. See `SLOT_MS`. */
export const soldBySlot = mysqlTable(
  "sold_by_slot",
  { shopId: shopIdColumn(), slot: slot(), units: units() },
  (table) => [primaryKey({ columns: [table.shopId, table.slot] })],
);

/** What each row of `skuPace` is the sum of, so that a slot can be taken off again once it is too old. */
export const soldBySlotAndSku = mysqlTable(
  "sold_by_slot_and_sku",
  { shopId: shopIdColumn(), slot: slot(), skuKey: skuKeyColumn().notNull(), units: units() },
  (table) => [primaryKey({ columns: [table.shopId, table.slot, table.skuKey] })],
);

/** A row for each SKU that sold in the last `PACE_DAYS`. It copies what ranking needs, to spare a join of them all. */
export const skuPace = mysqlTable(
  "sku_pace",
  {
    shopId: shopIdColumn(),
    skuKey: skuKeyColumn().notNull(),
    units: units(),
    /** Null for an archived SKU. */
    available: int("available"),
    listedAtMs: timeColumn("listed_at_ms").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.skuKey] }), index("by_units").on(table.shopId, table.units)],
);
