import { and, between, eq, inArray, or, sql } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "../../db/driver/database";
import { type DeliveryRow, findDeliveries, findDelivery } from "../../db/queries/deliveries";
import { findCurrency } from "../../db/queries/shops";
import { findSku, nameSkus } from "../../db/queries/skus";
import { deliveries } from "../../db/schema/deliveries";
import { ledger, stepHeaders } from "../../db/schema/ledger";
import { Id, SkuCode } from "../../stock/commands";
import { OfDraft } from "../../stock/commands/drafts";
import { SeqCursor } from "../../stock/cursor";
import { DAY_MS } from "../../stock/limits";
import { type DeliveryLine, describeDelivery } from "../../stock/records/delivery";
import { SET_ASIDE } from "../../stock/records/location";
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
  totalsOf,
} from "../../stock/views/deliveries";
import { skuNotFound } from "../catalogue/read-sku";
import { pageBySeq, SCREEN_ROWS } from "../page";
import { defineRead } from "../use-case";
import { draftOf, findDraft, findUnsentDrafts } from "./draft-rows";

const MAX_DUE = 50;
const MAX_STEPS = 200;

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
    const key = code && skuKey(code);
    const beforeSeq = cursor ? Number(cursor) : undefined;
    const [sku, unsent, found] = await Promise.all([
      code ? findSku(db, shop.id, code) : undefined,
      findUnsentDrafts(db, shop.id, (draft) => summariseDraft(draft, key)),
      status === "draft"
        ? { rows: [], hasMore: false }
        : findDeliveries(db, shop.id, { status, key, beforeSeq }, SCREEN_ROWS),
    ]);
    if (code && !sku) return skuNotFound(code);
    const drafts = unsent.filter(({ ordered }) => !key || ordered > 0);
    const page = pageBySeq(found);
    return {
      ok: true,
      items: status === "draft" ? drafts : page.items.map((row) => summarise(row, key)),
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
  return rows.map((row) => summarise(row));
}

function summarise({ id, record }: DeliveryRow, key?: string): DeliverySummary {
  const { status, to, from = null, supplier = null, expectedAt = null } = record;
  return { id, status, to, from, supplier, expectedAt, ...totalsFor(record.lines, key) };
}

function summariseDraft({ id, draftId, to, from, supplier, expectedAt, lines }: Draft, key?: string): DeliverySummary {
  const unreceived = lines.map(({ sku, quantity }) => ({ sku: skuKey(sku), quantity, received: 0 }));
  return { id, draftId, status: "draft", to, from, supplier, expectedAt, ...totalsFor(unreceived, key) };
}

function totalsFor(lines: DeliveryLine[], key?: string): ReturnType<typeof totalsOf> {
  return totalsOf(key ? lines.filter(({ sku }) => sku === key) : lines);
}

export const readDeliveryView = defineRead(
  { input: OfDelivery, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, { id }): Promise<Result<DeliveryView>> => {
    const db = dbOf(shop);
    const row = await findDelivery(db, shop.id, id);
    if (!row) return { ok: false, code: "delivery_not_found" };
    const keys = row.record.lines.map(({ sku }) => sku);
    const [names, steps, currency] = await Promise.all([
      nameSkus(db, shop.id, keys),
      readSteps(db, row),
      findCurrency(db, shop.id),
    ]);
    const delivery = describeDelivery(id, row.record, (key) => names.get(key)?.code ?? key);
    const lines = delivery.lines.map((line, index) => ({ ...line, name: names.get(keys[index] ?? "")?.name ?? "" }));
    return { ok: true, delivery: { ...delivery, lines }, steps, currency };
  },
);

async function readSteps(db: Database, { shopId, id, record }: DeliveryRow): Promise<DeliveryStep[]> {
  const types = ["delivery.sent", "delivery.received", "delivery.closed"] as const;
  const rows = await db
    .select()
    .from(stepHeaders, { forceIndex: "by_subject" })
    .where(and(eq(stepHeaders.shopId, shopId), eq(stepHeaders.subjectId, id), inArray(stepHeaders.type, types)))
    .orderBy(sql`${stepHeaders.seq} DESC`)
    .limit(MAX_STEPS);
  const receipts = record.to === SET_ASIDE ? [] : rows.filter(({ type }) => type === "delivery.received");
  // A received line has one ledger row, or two if some of it is damaged.
  const ownRows = receipts.map(({ seq, facts }) =>
    and(between(ledger.seq, seq + 1, seq + 2 * facts.lines.length), eq(ledger.stepSeq, seq)),
  );
  const asides = await db
    .select({ seq: ledger.stepSeq, units: sql`SUM(${ledger.quantity})`.mapWith(Number) })
    .from(ledger, { forceIndex: "PRIMARY" })
    .where(and(eq(ledger.shopId, shopId), or(...ownRows) ?? sql`FALSE`, eq(ledger.location, SET_ASIDE)))
    .groupBy(ledger.stepSeq);
  const damaged = new Map(asides.map(({ seq, units }) => [seq, units]));
  return rows.map(({ seq, atMs, actor, type, facts, reference }) => ({
    seq,
    reference,
    at: new Date(atMs).toISOString(),
    actor,
    type: type === "delivery.sent" ? "sent" : type === "delivery.received" ? "received" : (facts.missing ?? "closed"),
    units: facts.lines.reduce((total, [, units]) => total + units, 0),
    damaged: damaged.get(seq) ?? 0,
  }));
}

export const readDraftView = defineRead(
  { input: OfDraft, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, { draftId }): Promise<Result<DraftView>> => {
    const db = dbOf(shop);
    const [row, currency] = await Promise.all([findDraft(db, shop.id, draftId), findCurrency(db, shop.id)]);
    const named = await nameSkus(db, shop.id, row?.content.lines.map(({ sku }) => skuKey(sku)) ?? []);
    const names = [...named].map(([key, { name }]): [string, string] => [key, name]);
    return { ok: true, draft: row ? draftOf(row) : null, names, currency };
  },
);
