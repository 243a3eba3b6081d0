import { index, int, mysqlTable } from "drizzle-orm/mysql-core";
import type { AuditProblem } from "../../stock/installation/audit";
import type { Actor } from "../../stock/records/ledger";
import { exactText, jsonText, shopIdColumn, timeColumn } from "./columns";

/** Who asked for each repair and what was wrong. A wrong number in Redis leaves no ledger row to say so. */
export const repairs = mysqlTable(
  "repairs",
  {
    id: int("id", { unsigned: true }).autoincrement().primaryKey(),
    shopId: shopIdColumn(),
    atMs: timeColumn("at_ms").notNull(),
    actor: exactText("actor", 1024).$type<Actor>().notNull(),
    problemCount: int("problem_count").notNull(),
    /** The first of them. */
    problems: jsonText<AuditProblem[]>("problems").notNull(),
  },
  (table) => [index("by_shop").on(table.shopId, table.id)],
);
