import { index, int, mysqlEnum, mysqlTable, primaryKey, unique } from "drizzle-orm/mysql-core";
import { DRAFT_STATES, type DraftContent } from "../../stock/views/deliveries";
import { idColumn, jsonText, shopIdColumn } from "./columns";

/** Deliveries that the engine knows nothing of yet. A row outlives its draft, so that a repeat finds what became of it. */
export const deliveryDrafts = mysqlTable(
  "delivery_drafts",
  {
    shopId: shopIdColumn(),
    /** The browser's own. */
    draftId: idColumn("draft_id").notNull(),
    /** Makes the delivery's id, as PO-1001. */
    number: int("number").notNull(),
    state: mysqlEnum("state", DRAFT_STATES).notNull(),
    version: int("version").notNull(),
    /** The page that saved it last. */
    editor: idColumn("editor").notNull(),
    content: jsonText<DraftContent>("content").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.draftId] }),
    unique("by_number").on(table.shopId, table.number),
    index("by_state").on(table.shopId, table.state, table.number),
  ],
);
