import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  index,
  int,
  mysqlEnum,
  mysqlTable,
  primaryKey,
  smallint,
  varchar,
} from "drizzle-orm/mysql-core";
import type { Case } from "../../stock/codes/barcode";
import type { StoredPart } from "../../stock/records/bundle";
import type { Actor } from "../../stock/records/ledger";
import type { Levels } from "../../stock/records/location";
import type { PreorderTerms } from "../../stock/records/preorder";
import { COST_CAUSES } from "../../stock/views/movements";
import {
  costColumn,
  exactText,
  jsonText,
  locationColumn,
  moneyColumn,
  seqColumn,
  shopIdColumn,
  skuKeyColumn,
  supplierColumn,
  timeColumn,
} from "./columns";

const unitsColumn = (name: string) => bigint(name, { mode: "number" }).notNull().default(0);

/** A product has no numbers of its own, and counts as archived when all its SKUs are. */
export const products = mysqlTable(
  "products",
  {
    shopId: shopIdColumn(),
    id: exactText("id", 32).notNull(),
    name: varchar("name", { length: 255 }).notNull(),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.id] }), index("by_name").on(table.shopId, table.name)],
);

/** `editSkus` writes a SKU's details and its product. Only the engine writes its codes, its parts, its terms and its numbers. */
export const skus = mysqlTable(
  "skus",
  {
    shopId: shopIdColumn(),
    key: skuKeyColumn().notNull(),
    code: varchar("code", { length: 128 }).notNull(),
    productId: exactText("product_id", 32).notNull(),
    name: varchar("name", { length: 255 }).notNull(),
    /** Null follows the shop's default. */
    lowStockThreshold: int("low_stock_threshold"),
    actual: int("actual").notNull(),
    available: int("available").notNull(),
    held: int("held").notNull(),
    archived: boolean("archived").notNull(),
    version: seqColumn("version").notNull(),
    /** The ledger row that created it, which also orders a product's SKUs as they were typed. */
    firstSeq: seqColumn("first_seq").notNull(),
    lastSeq: seqColumn("last_seq").notNull(),
    /** Null while all its units are at `main`. */
    levels: jsonText<Levels>("levels"),
    /** The units at locations that do not sell. */
    unsellable: unitsColumn("unsellable"),
    incoming: unitsColumn("incoming"),
    /** The part of `incoming` that comes from another location, and so is owned already. */
    inTransit: unitsColumn("in_transit"),
    /** What all its units are worth; null without a cost. Each change is booked in the ledger or in `costChanges`. */
    worth: moneyColumn("worth"),
    /** `worth` by units, rounded. While none are owned it stays as it was. */
    unitCost: costColumn("unit_cost"),
    /** Of its latest revaluation. */
    costedAtMs: timeColumn("costed_at_ms"),
    /** A name in `suppliers`. */
    supplier: supplierColumn("supplier"),
    /** As they were typed; null for none. The table `barcodes` is their index. */
    barcodes: jsonText<string[]>("barcodes"),
    /** Likewise. */
    cases: jsonText<Case[]>("cases"),
    /** Other codes that find it, as they were typed; null for none. The table `sku_names` is their index. */
    aliases: jsonText<string[]>("aliases"),
    supplierCode: varchar("supplier_code", { length: 128 }),
    /** Its supplier sells it in multiples of this. */
    packSize: int("pack_size"),
    /** Null unless it is a bundle, whose own numbers stay 0. The table `bundle_parts` is their index. */
    parts: jsonText<StoredPart[]>("parts"),
    /** These three are as in `WaitingStock`. */
    preorder: jsonText<PreorderTerms>("preorder"),
    waiting: unitsColumn("waiting"),
    earmarked: unitsColumn("earmarked"),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.key] }),
    index("by_product").on(table.shopId, table.productId, table.firstSeq),
    index("by_earmarked").on(table.earmarked),
    check("never_oversold", sql`0 <= available AND available <= actual`),
  ],
);

/** What the SKUs' `parts` come to, those of archived bundles too. Only the engine writes it. */
export const bundleParts = mysqlTable(
  "bundle_parts",
  {
    shopId: shopIdColumn(),
    bundleKey: skuKeyColumn("bundle_key").notNull(),
    /** Its place in the bundle's list. Two keys together would be too long for an index. */
    position: smallint("position").notNull(),
    skuKey: skuKeyColumn().notNull(),
    quantity: int("quantity").notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.bundleKey, table.position] }),
    index("by_part").on(table.shopId, table.skuKey),
  ],
);

/**
 * Each revaluation that no ledger row books, and the receipt that gave a SKU its first cost. Before worth was kept,
 * it had every unit cost.
 */
export const costChanges = mysqlTable(
  "cost_changes",
  {
    /** Unique only in its shop, since each database counts for itself. */
    id: seqColumn("id").autoincrement().notNull(),
    shopId: shopIdColumn(),
    skuKey: skuKeyColumn().notNull(),
    atMs: timeColumn("at_ms").notNull(),
    unitCost: costColumn("unit_cost"),
    actor: exactText("actor", 1024).$type<Actor>().notNull(),
    cause: mysqlEnum("cause", COST_CAUSES).notNull().default("person"),
    /** Its place among the SKU's ledger rows. */
    afterSeq: seqColumn("after_seq").notNull().default(0),
    hadCost: boolean("had_cost").notNull().default(false),
    revalued: moneyColumn("revalued"),
    /** The parts of `revalued` that count in these figures instead, as changes to the worth. */
    sold: moneyColumn("sold"),
    returned: moneyColumn("returned"),
    /** The preview of the import that set it, and the unit cost that an undo of that import puts back. */
    previewId: exactText("preview_id", 32),
    replacedCost: costColumn("replaced_cost"),
    /** The SKU's after it. Both are null before worth was kept. */
    owned: bigint("owned", { mode: "number" }),
    worth: moneyColumn("worth"),
    /** Only before then: what the receipt's row at `afterSeq` added to the value of the units that were there. */
    received: moneyColumn("received"),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.id] }),
    index("by_id").on(table.id),
    index("by_sku").on(table.shopId, table.skuKey, table.id),
  ],
);

/** The SKUs whose worth is provisional until `restateCosts` has been through. Whoever writes it has locked the SKU's row. */
export const restatements = mysqlTable(
  "restatements",
  {
    shopId: shopIdColumn(),
    skuKey: skuKeyColumn().notNull(),
    /** From when its worth was first kept, and not only from its first corrected receipt. */
    isWhole: boolean("is_whole").notNull().default(false),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.skuKey] })],
);

/** Finds a SKU by `barcodeKey`, and keeps each barcode to one SKU. */
export const barcodes = mysqlTable(
  "barcodes",
  {
    shopId: shopIdColumn(),
    key: exactText("barcode_key", 768).notNull(),
    skuKey: skuKeyColumn().notNull(),
    /** More than 1 for a case's. */
    units: int("units").notNull().default(1),
  },
  (table) => [primaryKey({ columns: [table.shopId, table.key] })],
);

/** A row for each location where a SKU has had a bin or a count. Whoever writes it has locked the SKU's row. */
export const skuPlaces = mysqlTable(
  "sku_places",
  {
    shopId: shopIdColumn(),
    skuKey: skuKeyColumn().notNull(),
    location: locationColumn("location").notNull(),
    bin: varchar("bin", { length: 64 }),
    /** See `binOrder`. */
    binOrder: exactText("bin_order", 768),
    /** Of its last `set` row in the ledger that no import made. Only the engine writes it. */
    countedAtMs: timeColumn("counted_at_ms"),
  },
  (table) => [
    primaryKey({ columns: [table.shopId, table.skuKey, table.location] }),
    index("by_walk").on(table.shopId, table.location, table.binOrder, table.skuKey),
    index("by_bin").on(table.shopId, table.binOrder),
  ],
);
