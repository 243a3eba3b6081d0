import { boolean, index, int, mysqlTable, primaryKey, varchar } from "drizzle-orm/mysql-core";
import type { ImportRow, Layout, Tally } from "../../stock/imports";
import { exactText, jsonText, shopIdColumn, timeColumn } from "./columns";

/** What a stock file would do to a shop. Kept here so that any server can show it and apply it. */
export const importPreviews = mysqlTable(
  "import_previews",
  {
    shopId: shopIdColumn(),
    id: exactText("id", 32).notNull(),
    name: varchar("name", { length: 255 }).notNull(),
    fileHash: exactText("file_hash", 64).notNull(),
    layout: jsonText<Layout>("layout").notNull(),
    chunks: int("chunks").notNull(),
    createdAtMs: timeColumn("created_at_ms").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.id] }), index("by_age").on(table.createdAtMs)],
);

/** As many of a preview's rows as are applied in one step. */
export const importChunks = mysqlTable(
  "import_chunks",
  {
    shopId: shopIdColumn(),
    previewId: exactText("preview_id", 32).notNull(),
    position: int("position").notNull(),
    applied: boolean("applied").notNull(),
    tally: jsonText<Tally>("tally").notNull(),
    rows: jsonText<ImportRow[]>("planned_rows").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.previewId, table.position] })],
);
