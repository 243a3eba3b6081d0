import { and, eq, inArray, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "../../db/driver/database";
import { type DeliveryRow, findDeliveries, findDelivery } from "../../db/queries/deliveries";
import { findLocations } from "../../db/queries/locations";
import { describeReceipt, readReceipts, type StoredReceipt } from "../../db/queries/receipts";
import { findCurrency } from "../../db/queries/shops";
import { findSku } from "../../db/queries/skus";
import { findSuccessors } from "../../db/queries/suppliers";
import { deliveries } from "../../db/schema/deliveries";
import { stepHeaders } from "../../db/schema/ledger";
import { Id, SkuCode } from "../../stock/commands";
import { OfDraft } from "../../stock/commands/drafts";
import { SeqCursor } from "../../stock/cursor";
import { DAY_MS } from "../../stock/limits";
import { describeDelivery } from "../../stock/records/delivery";
import { skuKey } from "../../stock/records/sku";
import type { Result } from "../../stock/results";
import {
  DELIVERY_TABS,
  type DeliveryList,
  type DeliveryStep,
  type DeliverySummary,
  type DeliveryView,
  type Draft,
  type DraftView,
  type ListedReceipt,
  totalsOf,
  type WaitedSku,
} from "../../stock/views/deliveries";
import { sumOf } from "../../util/sum-of";
import { skuNotFound } from "../catalogue/read-sku";
import { findWaitedSkus } from "../overview/uncovered";
import { pageBySeq, SCREEN_ROWS } from "../page";
import { defineRead } from "../use-case";
import { draftOf, findDraft, findUnsentDrafts } from "./draft-rows";
import { nameDraft, nameLineSkus } from "./line-skus";

const MAX_DUE = 50;
const MAX_STEPS = 200;
/** Of all a delivery's receipts together. Its screen asks every few seconds. */
const MAX_RECEIPT_LINES = 100;
const STEP_TYPES = {
  "delivery.sent": "sent",
  "delivery.amended": "amended",
  "delivery.received": "received",
  "delivery.corrected": "corrected",
  "delivery.closed": "closed",
} as const;
type StepType = keyof typeof STEP_TYPES;

export const DeliveriesQuery = z.object({
  status: z.enum(DELIVERY_TABS).catch("open"),
  sku: SkuCode.optional(),
  cursor: SeqCursor.optional(),
});
export const OfDelivery = z.object({ id: Id });

export const readDeliveryList = defineRead(
  { input: DeliveriesQuery, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, { status, sku: code, cursor }): Promise<Result<DeliveryList>> => {
    const db = dbOf(shop);
    const sku = code ? await findSku(db, shop.id, code) : undefined;
    if (code && !sku) return skuNotFound(code);
    const key = sku?.key;
    const names = sku && new Set([sku.code, ...(sku.aliases ?? [])].map(skuKey));
    const beforeSeq = cursor ? Number(cursor) : undefined;
    const [supplierOf, unsent, found] = await Promise.all([
      findSuccessors(db, shop.id),
      findUnsentDrafts(db, shop.id, (draft) => summariseDraft(draft, names)),
      status === "draft"
        ? { rows: [], hasMore: false }
        : findDeliveries(db, shop.id, { status, key, beforeSeq }, SCREEN_ROWS),
    ]);
    const drafts = unsent.filter(({ ordered }) => !key || ordered > 0);
    const page = pageBySeq(found);
    const items = status === "draft" ? drafts : page.items.map((row) => summarise(row, key));
    return {
      ok: true,
      items: items.map((item) => ({ ...item, supplier: supplierOf(item.supplier) })),
      nextCursor: page.nextCursor,
      drafts: drafts.length,
      sku: sku ? { code: sku.code, incoming: sku.incoming } : null,
    };
  },
);

/** Open deliveries that are late in some time zone, longest overdue first. The viewer's browser knows which are. */
export async function findDue(db: Database, shopId: number, nowMs: number): Promise<DeliverySummary[]> {
  const expectedAt = sql`NULLIF(JSON_UNQUOTE(JSON_EXTRACT(${deliveries.record}, '$.expectedAt')), 'null')`;
  const tomorrow = new Date(nowMs + DAY_MS).toISOString().slice(0, 10);
  const rows = await db
    .select()
    .from(deliveries, { forceIndex: "by_status" })
    .where(
      and(eq(deliveries.shopId, shopId), eq(deliveries.status, "open"), sql`LEFT(${expectedAt}, 10) <= ${tomorrow}`),
    )
    .orderBy(sql`LEFT(${expectedAt}, 32)`)
    .limit(MAX_DUE);
  if (rows.length === 0) return [];
  const supplierOf = await findSuccessors(db, shopId);
  return rows.map((row) => ({ ...summarise(row), supplier: supplierOf(row.record.supplier ?? null) }));
}

function summarise({ id, record }: DeliveryRow, key?: string): DeliverySummary {
  const { status, to, from = null, supplier = null, expectedAt = null } = record;
  const own = record.lines.filter(({ sku }) => !key || sku === key);
  return { id, status, to, from, supplier, expectedAt, ...totalsOf(own) };
}

/** `names` are all that find one SKU, since a draft may have its former code. */
function summariseDraft(draft: Draft, names?: Set<string>): DeliverySummary {
  const { id, draftId, to, from, supplier, expectedAt, lines } = draft;
  const own = lines.flatMap(({ sku, quantity }) =>
    !names || names.has(skuKey(sku)) ? { sku, quantity, received: 0 } : [],
  );
  return { id, draftId, status: "draft", to, from, supplier, expectedAt, ...totalsOf(own) };
}

/** The version is read first, so the receipts are at least as new. */
export const readDeliveryView = defineRead(
  { input: OfDelivery, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, { id }): Promise<Result<DeliveryView>> => {
    const db = dbOf(shop);
    const [row, supplierOf] = await Promise.all([findDelivery(db, shop.id, id), findSuccessors(db, shop.id)]);
    if (!row) return { ok: false, code: "delivery_not_found" };
    const { record } = row;
    const supplier = supplierOf(record.supplier ?? null);
    const keys = record.lines.map(({ sku }) => sku);
    const [nameOf, found, currency, waited] = await Promise.all([
      nameLineSkus(db, shop.id, keys, supplier),
      readReceipts(db, shop.id, [{ id, to: record.to }]),
      findCurrency(db, shop.id),
      findWaitedOn(db, row),
    ]);
    const codeOf = (key: string): string => nameOf(key).sku;
    const receipts = (found.get(id) ?? []).toReversed();
    const lines = record.lines.map((line) => ({ ...line, ...nameOf(line.sku) }));
    return {
      ok: true,
      delivery: { ...describeDelivery(id, record, codeOf), supplier, lines },
      receipts: listReceipts(receipts, codeOf),
      steps: await readSteps(db, row, receipts),
      waited,
      currency,
    };
  },
);

async function findWaitedOn(db: Database, { shopId, record }: DeliveryRow): Promise<WaitedSku[]> {
  if (record.status !== "open" || record.from) return [];
  const waited = await findWaitedSkus(
    db,
    shopId,
    record.lines.map(({ sku }) => sku),
  );
  if (waited.length === 0) return [];
  const isAside = (await findLocations(db, shopId)).some(({ id, sells }) => id === record.to && !sells);
  return isAside ? [] : waited;
}

function listReceipts(receipts: StoredReceipt[], codeOf: (key: string) => string): ListedReceipt[] {
  let room = MAX_RECEIPT_LINES;
  return receipts.map(({ lines, ...about }) => {
    const fits = lines !== undefined && lines.length <= room;
    if (fits) room -= lines.length;
    const units = lines?.reduce((total, { quantity }) => total + quantity, 0) ?? null;
    return { ...describeReceipt({ ...about, lines: fits ? lines : undefined }, codeOf), units };
  });
}

async function readSteps(
  db: Database,
  { shopId, id }: DeliveryRow,
  receipts: StoredReceipt[],
): Promise<DeliveryStep[]> {
  const types = Object.keys(STEP_TYPES) as StepType[];
  const rows = await db
    .select()
    .from(stepHeaders, { forceIndex: "by_subject" })
    .where(and(eq(stepHeaders.shopId, shopId), eq(stepHeaders.subjectId, id), inArray(stepHeaders.type, types)))
    .orderBy(sql`${stepHeaders.seq} DESC`)
    .limit(MAX_STEPS);
  // Format 2's headers do not say what was damaged.
  const asEntered = new Map(receipts.filter(({ correctedAt }) => !correctedAt).map(({ seq, lines }) => [seq, lines]));
  return rows.map(({ seq, atMs, actor, type, facts, reference }) => ({
    seq,
    reference,
    at: new Date(atMs).toISOString(),
    actor,
    type: facts.missing ?? STEP_TYPES[type as StepType],
    skus: facts.lines.length,
    units: facts.lines.reduce((total, [, units]) => total + units, 0),
    damaged: sumOf(facts.receipt ?? asEntered.get(seq) ?? [], ({ damaged }) => damaged),
    expectedAt: facts.amended?.expectedAt ?? null,
    turned: facts.reopens ? "open" : facts.closes ? "closed" : null,
  }));
}

export const readDraftView = defineRead(
  { input: OfDraft, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, { draftId }): Promise<Result<DraftView>> => {
    const db = dbOf(shop);
    const [row, currency] = await Promise.all([findDraft(db, shop.id, draftId), findCurrency(db, shop.id)]);
    const draft = row ? { ...draftOf(row), ...(await nameDraft(db, shop.id, row.content)) } : null;
    return { ok: true, draft, currency };
  },
);
