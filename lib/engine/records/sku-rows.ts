// A SKU's row and its ledger's. The simulator's rivals build theirs here too.

import { insertRows, selection } from "../../db/driver/rows";
import { skus } from "../../db/schema/catalogue";
import type { ledger } from "../../db/schema/ledger";
import type { Alert } from "../../stock/records/ledger";
import { unitsByLocation } from "../../stock/records/location";
import type { Move, Step } from "../protocol/log";
import type { SkuRecord } from "../protocol/packed";
import type { Fields } from "../recover/findings";
import type { Stamp } from "./kind";

/** A SKU at many locations has far more in `levels` than in all of these. */
export const NUMBERS = [
  "actual",
  "available",
  "held",
  "archived",
  "version",
  "lastSeq",
  "unsellable",
  "incoming",
  "inTransit",
  "waiting",
  "earmarked",
] as const;
export const VALUE = ["worth", "unitCost", "costedAtMs"] as const;
const STOCK = [...NUMBERS, ...VALUE, "levels"] as const;
export const SKU_ROW = selection(skus, ["shopId", "key", ...STOCK]);

/** `isCreated` where the SKU is new, or is brought back under a product. It then has the other columns too. */
export type SkuStockRow = ReturnType<typeof SKU_ROW.parse> & { isCreated?: true } & Partial<
    Pick<typeof skus.$inferSelect, "code" | "name" | "productId" | "firstSeq">
  >;
export type NewLedgerRow = typeof ledger.$inferInsert;

export function emptySku(shopId: number, key: string): SkuStockRow {
  const units = {
    actual: 0,
    available: 0,
    held: 0,
    unsellable: 0,
    incoming: 0,
    inTransit: 0,
    waiting: 0,
    earmarked: 0,
  };
  return {
    shopId,
    key,
    ...units,
    archived: false,
    version: 0,
    lastSeq: 0,
    levels: null,
    worth: null,
    unitCost: null,
    costedAtMs: null,
  };
}

export function upsertSkus(rows: SkuStockRow[], changed: readonly (typeof STOCK)[number][] = STOCK): string[] {
  const filled = rows.map((row) => ({ code: "", name: "", productId: "", firstSeq: 0, ...row }));
  // In the order of the primary key, in which whoever else locks several must go too.
  filled.sort((a, b) => a.shopId - b.shopId || Buffer.compare(Buffer.from(a.key), Buffer.from(b.key)));
  return [
    ...insertRows(
      skus,
      filled.filter((row) => row.isCreated),
      { replacing: [...STOCK, "name", "productId", "firstSeq"] },
    ),
    ...insertRows(
      skus,
      filled.filter((row) => !row.isCreated),
      { replacing: changed },
    ),
  ];
}

export function ledgerRow(
  { actor, details, orderId, deliveryId }: Pick<Step, "actor" | "details" | "orderId" | "deliveryId">,
  stamp: Pick<Stamp, "shopId" | "seq" | "atMs">,
  move: Omit<Move, "version" | "heldChange">,
  seq: number,
  alert: Alert | null,
): NewLedgerRow {
  const { level, waits, bundle } = move;
  return {
    shopId: stamp.shopId,
    seq,
    stepSeq: stamp.seq,
    atMs: stamp.atMs,
    kind: move.kind,
    skuKey: move.key,
    quantity: move.quantity,
    actualChange: move.actualChange,
    availableChange: move.availableChange,
    actual: move.actual,
    available: move.available,
    held: move.held,
    alert,
    actor,
    reason: details?.reason,
    note: details?.note,
    orderId,
    reference: deliveryId ?? details?.reference,
    location: level?.location,
    unitsChange: level?.change,
    units: level?.units,
    unsellableChange: level?.sells === false ? level.change : undefined,
    incomingChange: move.incoming?.change,
    mends: move.mends,
    waitingChange: waits?.[0],
    waiting: waits?.[1],
    earmarked: waits?.[3],
    bundleKey: bundle?.[0],
    bundles: bundle?.[1],
  };
}

type Stock = Pick<
  SkuRecord,
  "actual" | "available" | "held" | "archived" | "incoming" | "inTransit" | "waiting" | "earmarked"
> &
  Pick<Partial<SkuStockRow>, "levels">;

export function describeStock(sku: Stock): Fields {
  const { actual, available, held, archived, incoming = 0, inTransit = 0, waiting = 0, earmarked = 0, levels } = sku;
  const fields: Fields = { actual, available, held, archived, incoming, "in transit": inTransit, waiting, earmarked };
  for (const [location, units] of levels ? unitsByLocation({ actual, levels }) : [])
    fields[`units at ${location}`] = units;
  return fields;
}
