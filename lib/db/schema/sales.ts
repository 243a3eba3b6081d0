import { sql } from "drizzle-orm";
import { check, int, mysqlTable, primaryKey } from "drizzle-orm/mysql-core";
import type { SaleTerms } from "../../stock/records/sale";
import { exactText, idColumn, jsonText, seqColumn, shopIdColumn, skuKeyColumn, timeColumn } from "./columns";

/** `record` is the sale. The columns from `skuKey` to `paid` repeat its first SKU, its terms and its totals, for queries. */
export const sales = mysqlTable(
  "sales",
  {
    shopId: shopIdColumn(),
    id: idColumn("id").notNull(),
    skuKey: skuKeyColumn().notNull(),
    quota: int("quota").notNull(),
    perBuyerLimit: int("per_buyer_limit"),
    startsAtMs: timeColumn("starts_at_ms").notNull(),
    /** Before `startsAtMs` for a sale that was ended before it began. */
    endsAtMs: timeColumn("ends_at_ms").notNull(),
    sold: int("sold").notNull(),
    paid: int("paid").notNull(),
    /** Each server adds its tally once a second, since a refusal must cost MySQL nothing. A crash loses that second. */
    refused: seqColumn("refused").notNull().default(0),
    version: seqColumn("version").notNull(),
    fingerprint: exactText("fingerprint", 16).notNull(),
    record: jsonText<SaleTerms>("record").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.id] }),
    check("within_quota", sql`0 <= sold AND sold <= quota`),
  ],
);

/** The units that count against each buyer's limit, for sales that have one. By `buyerKey`. */
export const saleBuyers = mysqlTable(
  "sale_buyers",
  {
    shopId: shopIdColumn(),
    saleId: idColumn("sale_id").notNull(),
    buyer: idColumn("buyer").notNull(),
    units: int("units").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.saleId, table.buyer] })],
);
