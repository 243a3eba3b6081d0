import { bigint, index, int, mysqlEnum, mysqlTable, primaryKey, smallint, varchar } from "drizzle-orm/mysql-core";
import type { PaidLot } from "../../stock/numbers/worth";
import type { DeliveryLine, DeliveryRecord, ReceiptLine } from "../../stock/records/delivery";
import { STEP_HEADER_TYPES } from "../../stock/records/events";
import { type Actor, ALERTS, LEDGER_KINDS, REASONS } from "../../stock/records/ledger";
import type { SaleRules } from "../../stock/records/sale";
import type { SkuDefinition } from "../../stock/records/sku";
import {
  costColumn,
  exactText,
  idColumn,
  jsonText,
  locationColumn,
  moneyColumn,
  seqColumn,
  shopIdColumn,
  skuKeyColumn,
  timeColumn,
} from "./columns";

/**
 * A row per SKU per step, never changed. `seq` is given out under the shard's checkpoint lock, so within a shop it
 * follows commit order, with gaps. `atMs` falls only at one of `clockResets`.
 */
export const ledgerTable = (name: string) =>
  mysqlTable(
    name,
    {
      shopId: shopIdColumn(),
      seq: seqColumn("seq").notNull(),
      /** The `seq` of the step's header, or else of its first row. A step's rows are consecutive. */
      stepSeq: seqColumn("step_seq").notNull(),
      atMs: timeColumn("at_ms").notNull(),
      kind: mysqlEnum("kind", LEDGER_KINDS).notNull(),
      skuKey: skuKeyColumn().notNull(),
      /** The order's or the delivery's units that the step concerned, also where no number moved, as on payment. Otherwise 0. */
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
      /** The caller's id for the step, or the delivery's. */
      reference: idColumn("reference"),
      /** Null in rows of format 1. */
      held: int("held"),
      /** The next three are null while the SKU is all at `main`, whose units are then `actual`. */
      location: locationColumn("location"),
      unitsChange: int("units_change"),
      units: int("units"),
      /** `unitsChange` again, where the location does not sell. */
      unsellableChange: int("unsellable_change"),
      incomingChange: int("incoming_change"),
      /** The `seq` of the row that it undoes, or of the header of the receipt that it corrects. */
      mends: seqColumn("mends"),
      /**
       * The SKU's units after it, in transit too. It and the rest are there where the row changes what is owned or what
       * was paid, except from before worth was kept. The money is null too while the SKU has no cost.
       */
      owned: bigint("owned", { mode: "number" }),
      /** What its own units added to the SKU's worth. */
      value: moneyColumn("value"),
      /** What it added besides, if anything. */
      revalued: moneyColumn("revalued"),
      worth: moneyColumn("worth"),
      unitCost: costColumn("unit_cost"),
      lots: jsonText<PaidLot[]>("lots"),
      /** The next three are there where orders wait for the SKU, before the row or after it. See `WaitingStock`. */
      waitingChange: int("waiting_change"),
      waiting: int("waiting"),
      earmarked: int("earmarked"),
      /** The bundle that the order has these units in, and how many whole ones the step concerned, if any. */
      bundleKey: skuKeyColumn("bundle_key"),
      bundles: int("bundles"),
    },
    (table) => [
      primaryKey({ columns: [table.shopId, table.seq] }),
      index("by_sku").on(table.shopId, table.skuKey, table.seq),
      // One index for three filters, as each index slows every order. A shop has few such combinations.
      index("by_cause").on(table.shopId, table.kind, table.reason, table.actor, table.seq),
    ],
  );

export const ledger = ledgerTable("ledger");

export interface StepHeaderFacts {
  /** As the event of the same type gives them. */
  lines: [skuKey: string, quantity: number][];
  /** Of an amended order, after and before. */
  expiresAtMs?: number;
  earlierExpiresAtMs?: number;
  /** A delivery as it was sent. */
  delivery?: DeliveryRecord;
  /** On the step that left nothing awaited of an open delivery, and on the one that made a closed one await more. */
  closes?: true;
  reopens?: true;
  missing?: DeliveryRecord["missing"];
  /** A receipt's lines by `skuKey`; absent in format 2. A correction has all that it now has of the SKUs in `lines`. */
  receipt?: ReceiptLine[];
  /** What a receipt or a correction added to each of the delivery's lines. Absent in format 2. */
  received?: [lineIndex: number, units: number][];
  /** The id of the receipt that was corrected, or of the change that was undone. */
  mended?: string;
  /** A delivery as an amendment left it. */
  amended?: { lines: DeliveryLine[]; expectedAt?: string };
  sale?: { before: SaleRules; after: SaleRules; ends?: true };
  /** A SKU as the step left it. */
  sku?: SkuDefinition;
}

/** What a step did that its ledger rows, if it has any, do not say. It takes the `seq` before theirs. Never changed. */
export const stepHeaders = mysqlTable(
  "headlines",
  {
    shopId: shopIdColumn(),
    seq: seqColumn("seq").notNull(),
    atMs: timeColumn("at_ms").notNull(),
    type: mysqlEnum("type", STEP_HEADER_TYPES).notNull(),
    /** The order, the delivery or the sale; or the `seq` of the step that was undone. Empty for a SKU. */
    subjectId: idColumn("subject_id").notNull(),
    actor: exactText("actor", 1024).$type<Actor>().notNull(),
    reference: idColumn("reference"),
    facts: jsonText<StepHeaderFacts>("facts").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.seq] }),
    index("by_subject").on(table.shopId, table.subjectId, table.seq),
  ],
);

/** The first `seq` after a shard's clock was set back. Between two of these, times never fall as `seq` rises. */
export const clockResets = mysqlTable(
  "clock_resets",
  { shard: smallint("shard", { unsigned: true }).notNull(), seq: seqColumn("seq").notNull() },
  (table) => [primaryKey({ columns: [table.shard, table.seq] })],
);

/** Numbers left unused, since a history that a restore undid may have given them out as cursors. */
export const skippedSeqs = mysqlTable(
  "skipped_seqs",
  {
    shard: smallint("shard", { unsigned: true }).notNull(),
    firstSeq: seqColumn("first_seq").notNull(),
    lastSeq: seqColumn("last_seq").notNull(),
  },
  (table) => [primaryKey({ columns: [table.shard, table.lastSeq] })],
);
