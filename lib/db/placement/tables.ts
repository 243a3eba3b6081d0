// Which database each table's rows live in. Every database has all the tables, and leaves the others empty.
import type { MySqlTable } from "drizzle-orm/mysql-core";
import * as accounts from "../schema/accounts";
import { apiKeys } from "../schema/api-keys";
import { barcodes, bundleParts, costChanges, products, restatements, skuPlaces, skus } from "../schema/catalogue";
import { deliveries } from "../schema/deliveries";
import { demand, demandCursors } from "../schema/demand";
import { deliveryDrafts } from "../schema/drafts";
import { importAdditions, importChunks, importPicks, importPreviews, imports } from "../schema/imports";
import { liveness } from "../schema/installation";
import { clockResets, ledger, skippedSeqs, stepHeaders } from "../schema/ledger";
import { invitations, signInLinks } from "../schema/links";
import { shopLocations } from "../schema/locations";
import { checkouts, operations, orderChannels, orders, unsettledParts, waitingLines } from "../schema/orders";
import { publishedEvents } from "../schema/published-events";
import { queueOutcomes } from "../schema/queue-outcomes";
import { repairs } from "../schema/repairs";
import { saleBuyers, sales } from "../schema/sales";
import { rebuilds } from "../schema/shards";
import { shopDirectory, shops } from "../schema/shops";
import { simulationRuns } from "../schema/simulations";
import { skuNames } from "../schema/sku-names";
import { skuPace, soldBySlot, soldBySlotAndSku, soldCursors } from "../schema/sold";
import { suppliers } from "../schema/suppliers";
import { webhooks } from "../schema/webhooks";

/** Webhooks are here so that the transaction which ends someone's access also pauses theirs, whatever else is away. */
export const HOME_TABLES: MySqlTable[] = [
  ...Object.values(accounts),
  apiKeys,
  checkouts,
  invitations,
  liveness,
  publishedEvents,
  queueOutcomes,
  shopDirectory,
  signInLinks,
  simulationRuns,
  webhooks,
];

/**
 * A table that moves with a shard. Its primary key starts with the shop or the shard. Unless it says otherwise, all the
 * shard's rows in it are compared again while orders wait, so one that grows with history must say otherwise.
 */
export interface ShardTable {
  table: MySqlTable;
  /** New rows have a `seq` above all before them. */
  isAppended?: true;
  /** A flush notes these columns of the rows that it writes, in `moveChanges`. */
  notedBy?: string[];
  /** No flush writes it, so it can be compared before orders have to wait. */
  isOutsideEngine?: true;
}

/** A few of their rows can be larger than one transaction may be. Chunks go first: expiry finds them by their preview. */
export const BULKY_TABLES = [deliveryDrafts, importChunks, importPreviews];
export const BULKY_ROWS_AT_ONCE = 4;

const OUTSIDE_ENGINE = [
  barcodes,
  deliveryDrafts,
  demand,
  demandCursors,
  importAdditions,
  importChunks,
  importPicks,
  importPreviews,
  imports,
  skuPace,
  soldBySlot,
  soldBySlotAndSku,
  soldCursors,
  suppliers,
];
const COMPARED_WHOLE = [
  bundleParts,
  clockResets,
  costChanges,
  products,
  rebuilds,
  repairs,
  restatements,
  sales,
  shopLocations,
  skippedSeqs,
  skuNames,
  skuPlaces,
  skus,
  unsettledParts,
  waitingLines,
];

/** `shops` is copied first and deleted last, since it alone tells which shard the other rows belong to. */
export const SHARD_TABLES: ShardTable[] = [
  { table: shops, isOutsideEngine: true },
  { table: ledger, isAppended: true },
  { table: stepHeaders, isAppended: true },
  { table: orders, isAppended: true, notedBy: ["shop_id", "id"] },
  { table: orderChannels, notedBy: ["shop_id", "channel", "seq"] },
  { table: operations, notedBy: ["shop_id", "operation_key"] },
  { table: saleBuyers, notedBy: ["shop_id", "sale_id", "buyer"] },
  { table: deliveries, notedBy: ["shop_id", "id"] },
  ...OUTSIDE_ENGINE.map((table): ShardTable => ({ table, isOutsideEngine: true })),
  ...COMPARED_WHOLE.map((table) => ({ table })),
];
