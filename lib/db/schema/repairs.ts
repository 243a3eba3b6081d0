import { index, int, mysqlTable, primaryKey } from "drizzle-orm/mysql-core";
import type { AuditProblem } from "../../stock/installation/audit";
import type { Actor } from "../../stock/records/ledger";
import { exactText, jsonText, shopIdColumn, timeColumn } from "./columns";

/** Who asked for each repair and what was wrong. A wrong number in Redis leaves no ledger row to say so. */
export const repairs = mysqlTable(
  "repairs",
  {
    /** Unique only in its shop, since each database counts for itself. */
    id: int("id", { unsigned: true }).autoincrement().notNull(),
    shopId: shopIdColumn(),
    atMs: timeColumn("at_ms").notNull(),
    actor: exactText("actor", 1024).$type<Actor>().notNull(),
    problemCount: int("problem_count").notNull(),
    /** The first of them. */
    problems: jsonText<AuditProblem[]>("problems").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.id] }), index("by_id").on(table.id)],
);
