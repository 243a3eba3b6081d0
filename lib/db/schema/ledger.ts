import { index, int, mysqlEnum, mysqlTable, primaryKey, varchar } from "drizzle-orm/mysql-core";
import { type Actor, ALERTS, LEDGER_KINDS, REASONS } from "../../stock/ledger";
import { exactText, idColumn, seqColumn, shopIdColumn, skuKeyColumn, timeColumn } from "./columns";

/**
 * A row per SKU per step, never changed. `seq` is given out under the shard's checkpoint lock, so within a shop it
 * follows commit order, with gaps, and `atMs` never falls as it rises.
 */
export const ledgerTable = (name: string) =>
  mysqlTable(
    name,
    {
      shopId: shopIdColumn(),
      seq: seqColumn("seq").notNull(),
      /** The `seq` of the first row of the same step. A step's rows are consecutive. */
      stepSeq: seqColumn("step_seq").notNull(),
      atMs: timeColumn("at_ms").notNull(),
      kind: mysqlEnum("kind", LEDGER_KINDS).notNull(),
      skuKey: skuKeyColumn().notNull(),
      /** The order's units that the step concerned, also where no number moved, as on payment. Otherwise 0. */
      quantity: int("quantity").notNull(),
      actualChange: int("actual_change").notNull(),
      availableChange: int("available_change").notNull(),
      actual: int("actual").notNull(),
      available: int("available").notNull(),
      alert: mysqlEnum("alert", ALERTS),
      actor: exactText("actor", 1024).$type<Actor>().notNull(),
      reason: mysqlEnum("reason", REASONS),
      note: varchar("note", { length: 500 }),
      orderId: idColumn("order_id"),
      /** The caller's id for the stock change, shipment, return or part cancellation. */
      reference: idColumn("reference"),
    },
    (table) => [
      primaryKey({ columns: [table.shopId, table.seq] }),
      index("by_sku").on(table.shopId, table.skuKey, table.seq),
      // One index for three filters, as each index slows every order. A shop has few such combinations.
      index("by_cause").on(table.shopId, table.kind, table.reason, table.actor, table.seq),
    ],
  );

export const ledger = ledgerTable("ledger");
