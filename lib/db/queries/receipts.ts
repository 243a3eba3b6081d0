// A delivery's receipts are what its step headers come to.
import { and, between, desc, eq, inArray, or, type SQL, sql } from "drizzle-orm";
import { MAX_PAGE_BYTES, MAX_RECEIPTS_LISTED } from "../../stock/limits";
import type { DeliveryReceipt, ReceiptLine } from "../../stock/records/delivery";
import { SET_ASIDE } from "../../stock/records/location";
import { groupBy } from "../../util/group-by";
import { leadingWithin } from "../../util/leading-within";
import { inList } from "../driver/bulk";
import type { Database } from "../driver/database";
import { ledger, type StepHeaderFacts, stepHeaders } from "../schema/ledger";

/** Its lines name SKUs by their keys. `seq` is its step header's. */
export type StoredReceipt = DeliveryReceipt & { seq: number };

/** Only its `to` matters of a delivery. */
type Receiver = { id: string; to: string };
/** `id` is the receipt's, also in a correction's. */
type Header = Pick<typeof stepHeaders.$inferSelect, "seq" | "type" | "subjectId" | "atMs" | "actor"> & {
  id: string;
  bytes: number;
};
/** By a header's `seq`. */
type Facts = Map<number, Required<Pick<StepHeaderFacts, "lines" | "receipt">>>;

/** In an answer, besides a receipt's lines. */
const RECEIPT_BYTES = 200;
const MAX_HEADERS = Math.ceil(MAX_PAGE_BYTES / RECEIPT_BYTES);
const BYTES = sql<number>`LENGTH(${stepHeaders.facts}) + ${RECEIPT_BYTES}`;
const RECEIPT_ID = sql`COALESCE(CAST(JSON_VALUE(${stepHeaders.facts}, '$.mended') AS BINARY), ${stepHeaders.reference})`;

function ofDeliveries(shopId: number, deliveries: Receiver[]): SQL | undefined {
  const ids = deliveries.map(({ id }) => id);
  const isReceipt = inArray(stepHeaders.type, ["delivery.received", "delivery.corrected"]);
  return and(eq(stepHeaders.shopId, shopId), inList(stepHeaders.subjectId, ids), isReceipt);
}

/** Newest first. */
function listHeaders(db: Database, where: SQL | undefined): Promise<Header[]> {
  const { seq, type, subjectId, atMs, actor } = stepHeaders;
  return db
    .select({ seq, type, subjectId, atMs, actor, id: RECEIPT_ID.mapWith(String), bytes: BYTES.mapWith(Number) })
    .from(stepHeaders, { forceIndex: "by_subject" })
    .where(where)
    .orderBy(desc(seq))
    .limit(MAX_HEADERS);
}

/** By id, for those of the deliveries, from the first, whose receipts fill a page. */
export async function readReceipts(
  db: Database,
  shopId: number,
  deliveries: Receiver[],
): Promise<Map<string, StoredReceipt[]>> {
  const fitting = deliveries.length > 1 ? await fittingDeliveries(db, shopId, deliveries) : deliveries;
  if (fitting.length === 0) return new Map();
  const headers = await listHeaders(db, ofDeliveries(shopId, fitting));
  // A correction comes after its receipt, so whichever receipt is read has all of its own.
  const facts = await readFacts(
    db,
    shopId,
    leadingWithin(headers, MAX_PAGE_BYTES, ({ bytes }) => bytes),
    fitting,
  );
  const byDelivery = groupBy(headers, ({ subjectId }) => subjectId);
  return new Map(fitting.map(({ id }) => [id, fold(byDelivery.get(id) ?? [], facts).slice(-MAX_RECEIPTS_LISTED)]));
}

async function fittingDeliveries(db: Database, shopId: number, deliveries: Receiver[]): Promise<Receiver[]> {
  const sizes = await db
    .select({ id: stepHeaders.subjectId, bytes: sql`SUM(${BYTES})`.mapWith(Number) })
    .from(stepHeaders, { forceIndex: "by_subject" })
    .where(ofDeliveries(shopId, deliveries))
    .groupBy(stepHeaders.subjectId);
  const bytesOf = new Map(sizes.map(({ id, bytes }) => [id, bytes]));
  let bytes = 0;
  return deliveries.filter(({ id }, index) => {
    bytes += bytesOf.get(id) ?? 0;
    return index === 0 || bytes < MAX_PAGE_BYTES;
  });
}

export async function findReceipt(
  db: Database,
  shopId: number,
  delivery: Receiver,
  receiptId: string,
): Promise<Required<StoredReceipt> | undefined> {
  const headers = await listHeaders(db, and(ofDeliveries(shopId, [delivery]), sql`${RECEIPT_ID} = ${receiptId}`));
  const [receipt] = fold(headers, await readFacts(db, shopId, headers, [delivery]));
  return receipt && { ...receipt, lines: receipt.lines ?? [] };
}

function fold(newestFirst: Header[], facts: Facts): StoredReceipt[] {
  const receipts = new Map<string, StoredReceipt>();
  for (const { seq, type, id, atMs, actor } of newestFirst.toReversed()) {
    const [at, own, receipt] = [new Date(atMs).toISOString(), facts.get(seq), receipts.get(id)];
    if (type === "delivery.received") receipts.set(id, { id, seq, at, actor, lines: own?.receipt, correctedAt: null });
    else if (receipt) {
      receipt.correctedAt = at;
      const restated = new Set(own?.lines.map(([key]) => key));
      receipt.lines &&= [...receipt.lines.filter(({ sku }) => !restated.has(sku)), ...(own?.receipt ?? [])];
    }
  }
  return [...receipts.values()];
}

/** Format 2 kept no receipt's costs, and its damaged units only in the ledger. */
async function readFacts(db: Database, shopId: number, headers: Header[], deliveries: Receiver[]): Promise<Facts> {
  const seqs = headers.map(({ seq }) => seq);
  const rows =
    seqs.length === 0
      ? []
      : await db
          .select({ seq: stepHeaders.seq, subjectId: stepHeaders.subjectId, facts: stepHeaders.facts })
          .from(stepHeaders, { forceIndex: "PRIMARY" })
          .where(and(eq(stepHeaders.shopId, shopId), inList(stepHeaders.seq, seqs)));
  const allSetAside = new Set(deliveries.filter(({ to }) => to === SET_ASIDE).map(({ id }) => id));
  // A received line has one ledger row, or two if some of it is damaged.
  const ownRows = rows
    .filter(({ facts, subjectId }) => !facts.receipt && !allSetAside.has(subjectId))
    .map(({ seq, facts }) => and(between(ledger.seq, seq + 1, seq + 2 * facts.lines.length), eq(ledger.stepSeq, seq)));
  const asides =
    ownRows.length === 0
      ? []
      : await db
          .select({ seq: ledger.stepSeq, key: ledger.skuKey, units: ledger.quantity })
          .from(ledger, { forceIndex: "PRIMARY" })
          .where(and(eq(ledger.shopId, shopId), or(...ownRows), eq(ledger.location, SET_ASIDE)));
  const damaged = new Map(asides.map(({ seq, key, units }) => [`${seq} ${key}`, units]));
  return new Map(
    rows.map(({ seq, facts: { lines, receipt } }) => {
      const asStored = ([sku, quantity]: [string, number]): ReceiptLine => ({
        sku,
        quantity,
        damaged: damaged.get(`${seq} ${sku}`) ?? 0,
      });
      return [seq, { lines, receipt: receipt ?? lines.map(asStored) }];
    }),
  );
}

export function describeReceipt(
  { seq: _seq, lines, ...about }: StoredReceipt,
  codeOf: (key: string) => string,
): DeliveryReceipt {
  const spelt = lines?.map(({ sku, quantity, damaged, unitCost }) => ({
    sku: codeOf(sku),
    quantity,
    damaged,
    ...(unitCost && { unitCost }),
  }));
  return spelt ? { ...about, lines: spelt } : about;
}

/** Of its step header. */
export async function findReceiptSeq(
  db: Database,
  shopId: number,
  deliveryId: string,
  id: string,
): Promise<number | undefined> {
  const { subjectId, type, reference, seq } = stepHeaders;
  const [row] = await db
    .select({ seq })
    .from(stepHeaders, { forceIndex: "by_subject" })
    .where(
      and(eq(stepHeaders.shopId, shopId), eq(subjectId, deliveryId), eq(type, "delivery.received"), eq(reference, id)),
    )
    .orderBy(desc(seq))
    .limit(1);
  return row?.seq;
}
