// What the reorder list needs of the ledger, rolled up when someone looks. No order reads or writes these tables.
import { bigint, int, mysqlTable, primaryKey } from "drizzle-orm/mysql-core";
import { seqColumn, shopIdColumn, skuKeyColumn, timeColumn } from "./columns";

const sum = (name: string) => bigint(name, { mode: "number" }).notNull();

/** How much of a shop's ledger `demand` holds. Whoever writes that locks this row first. */
export const demandCursors = mysqlTable("demand_cursors", {
  shopId: shopIdColumn().primaryKey(),
  lastSeq: seqColumn("last_seq").notNull().default(0),
  caughtUpAtMs: timeColumn("caught_up_at_ms").notNull().default(0),
  prunedAtMs: timeColumn("pruned_at_ms").notNull().default(0),
});

/** A row for each hour in which a SKU sold, sold out or came into stock. In order of SKU, so that sums need no sort. */
export const demand = mysqlTable(
  "demand",
  {
    shopId: shopIdColumn(),
    skuKey: skuKeyColumn().notNull(),
    /** Since 1970. */
    hour: int("hour").notNull(),
    units: sum("units"),
    /** The part of `units` that flash sales took. */
    saleUnits: sum("sale_units"),
    /** 1 for each time that it came into stock, and −1 for each time that it sold out. */
    turns: int("turns").notNull(),
    /** The same, each multiplied by its second since 1970. */
    turnSeconds: sum("turn_seconds"),
    /** Of the last turn: its `seq` doubled, plus 1 if it sold out. 0 for none. */
    lastTurn: sum("last_turn"),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.skuKey, table.hour] })],
);
