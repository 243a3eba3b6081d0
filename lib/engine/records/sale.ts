// A sale's terms are its `record`, and its numbers are what its orders come to.
import { isDeepStrictEqual } from "node:util";
import { eachRow, IdsByShop, readByIds, run } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { stepHeaders } from "../../db/schema/ledger";
import { countsForBuyer, rulesOf, type SaleItem, type SaleRules, type SaleTerms } from "../../stock/records/sale";
import { inChunks } from "../../util/in-chunks";
import { fieldOf } from "../protocol/keys";
import type { SaleCount, Step } from "../protocol/log";
import type { SaleRecord } from "../protocol/packed";
import { type Books, OrderTotals } from "../recover/books";
import { differences, Findings, type RepairContext, recordRepair } from "../recover/findings";
import {
  type NewStepHeader,
  type Records,
  type ResidentKind,
  StoresDiffer,
  sizesIn,
  stepHeaderRow,
  type Writer,
} from "./kind";
import {
  describeSaleRow,
  isCurrent,
  isStoredAs,
  parseSale,
  readSales,
  type SaleRow,
  saleRow,
  selectSales,
  upsertSales,
} from "./sale-rows";

const MAX_CACHED = 100;
/** Each may have hundreds of items. */
const LOADED_AT_ONCE = 20;

export const saleKind: ResidentKind<SaleRecord> = {
  name: "sale",
  key: "sales",
  writer,
  select: async (connection, ids) => recordsOf(await readSales(connection, ids.match("id"))),
  async *readAll(connection, shopId) {
    for (const rows of inChunks(await readSales(connection, `shop_id = ${shopId} AND ${isCurrent()}`), LOADED_AT_ONCE))
      yield recordsOf(rows);
  },
  sizes: sizesIn("sales", "LENGTH(record)"),
  describe: ({ version, fingerprint, ...terms }) => ({
    ...describeSaleRow(saleRow({ shopId: 0, id: "", version, fingerprint }, terms)),
    version,
    fingerprint,
  }),
  reconcile,
  audit: auditSales,
};

function recordsOf(rows: SaleRow[]): Records<SaleRecord> {
  return new Map(
    rows.map(({ shopId, id, record, version, fingerprint }) => [
      fieldOf(shopId, id),
      { ...record, version, fingerprint },
    ]),
  );
}

function repeatsItsRecord(row: SaleRow): boolean {
  return differences(describeSaleRow(row), describeSaleRow(saleRow(row, row.record))).length === 0;
}

function writer(steps: Step[], cache: Map<string, unknown>): Writer {
  const stored = new Map<string, SaleRow>();
  const edited = new Set<string>();
  const changes: NewStepHeader[] = [];
  const ids = new IdsByShop();
  for (const { shop, saleId, counts = [] } of steps) {
    if (saleId !== undefined) ids.add(shop, saleId);
    for (const { sale } of counts) ids.add(shop, sale);
  }
  const find = (field: string): SaleRow => {
    const row = stored.get(field);
    if (!row || edited.has(field)) throw new StoresDiffer(`Sale ${field}`);
    return row;
  };

  return {
    stored: readByIds(ids, "id", selectSales, (values) => {
      const row = parseSale(values);
      stored.set(fieldOf(row.shopId, row.id), row);
      if (!repeatsItsRecord(row)) edited.add(fieldOf(row.shopId, row.id));
    }),
    assume() {
      for (const [shop, id] of ids) {
        const row = cache.get(fieldOf(shop, id)) as SaleRow | undefined;
        if (!row || !precedes(row, steps)) return undefined;
        const items = row.record.items.map((item) => ({ ...item }));
        stored.set(fieldOf(shop, id), { ...row, record: { ...row.record, items } });
      }
      return [...stored.values()].map(isStoredAs).join(" AND ");
    },
    add(step, stamp) {
      const [{ saleId, sale, order, header, counts = [] }, { shopId, decidedAtMs }] = [step, stamp];
      for (const count of counts) {
        const row = find(fieldOf(shopId, count.sale));
        if (!applyCount(row.record, count, decidedAtMs, order?.createdAtMs ?? 0))
          throw new StoresDiffer(`Sale ${fieldOf(shopId, count.sale)}`);
        row.version += 1;
      }
      if (saleId === undefined || !sale) return;
      const field = fieldOf(shopId, saleId);
      const { version, fingerprint, ...terms } = sale;
      if ((stored.get(field)?.version ?? 0) + 1 !== version) throw new StoresDiffer(`Sale ${field}`);
      if (header?.type === "sale.changed") {
        const { before, ends } = header;
        if (!isEditOf(find(field).record, before, terms)) throw new StoresDiffer(`Sale ${field}`);
        const facts = { lines: [], sale: { before, after: rulesOf(terms), ends } };
        changes.push(stepHeaderRow(step, stamp, header.type, saleId, facts));
      } else if (version > 1) throw new StoresDiffer(`Sale ${field}`);
      stored.set(field, saleRow({ shopId, id: saleId, version, fingerprint }, structuredClone(terms)));
    },
    statements() {
      const rows = [...stored.values()].map((row) => saleRow(row, row.record));
      if (cache.size > MAX_CACHED) cache.clear();
      for (const row of rows) cache.set(fieldOf(row.shopId, row.id), row);
      return [...upsertSales(rows), ...insertRows(stepHeaders, changes)];
    },
  };
}

/** Or terms that were edited in Redis would reach MySQL along with the seller's own change. */
function isEditOf(stored: SaleTerms, before: SaleRules, after: SaleTerms): boolean {
  const soldIn = ({ items }: SaleTerms): Map<string, number[]> =>
    new Map(items.filter(({ sold }) => sold > 0).map(({ sku, sold, paid }) => [sku, [sold, paid]]));
  return (
    isDeepStrictEqual(rulesOf(stored), before) &&
    isDeepStrictEqual(soldIn(stored), soldIn(after)) &&
    stored.exclusive === after.exclusive &&
    (stored.countsFromMs ?? after.countsFromMs) === after.countsFromMs
  );
}

/** The steps' first count in this sale starts from the row's number. */
function precedes({ shopId, id, record }: SaleRow, steps: Step[]): boolean {
  for (const { shop, counts = [] } of steps) {
    const first = counts.find(({ sale }) => sale === id && Number(shop) === shopId);
    if (first) return record.items.some(({ sku, sold }) => sku === first.sku && sold + first.soldChange === first.sold);
  }
  return true;
}

/** False where MySQL's own terms would not have allowed it. */
function applyCount(
  terms: SaleTerms,
  { sku, soldChange, paidChange, sold, allowance }: SaleCount,
  atMs: number,
  placedAtMs: number,
): boolean {
  const item = terms.items.find((each) => each.sku === sku);
  if (!item || item.sold + soldChange !== sold) return false;
  item.sold = sold;
  item.paid += paidChange;
  if (soldChange <= 0) return true;
  const isCounted = allowance !== undefined || terms.perBuyerLimit === 0 || !countsForBuyer(terms, placedAtMs);
  const isOpen = terms.startsAtMs <= atMs && atMs < terms.endsAtMs && terms.pausedEndsAtMs === undefined;
  return isCounted && isOpen && sold <= item.quota;
}

/** Where a row's totals differ from its record's, either may be the edited one, so the orders are counted. */
async function reconcile(repair: RepairContext, isThorough: boolean): Promise<void> {
  const { connection, shopId } = repair;
  const wanted = isThorough ? "TRUE" : `(${isCurrent()} OR ${isCurrent("JSON_EXTRACT(record, '$.endsAtMs')")})`;
  const edited = await readSales(connection, `shop_id = ${shopId} AND ${wanted}`, (row) => !repeatsItsRecord(row));
  if (edited.length === 0) return;
  const needsCount = edited.some((row) =>
    ["sold", "paid"].some((field) => describeSaleRow(row)[field] !== describeSaleRow(saleRow(row, row.record))[field]),
  );
  const orders = needsCount ? await new OrderTotals([]).read(connection, shopId) : undefined;
  const findings = new Findings();
  const rights = edited.map((row) => (orders ? recounted(row, orders) : saleRow(row, row.record)));
  for (const [index, row] of edited.entries()) {
    findings.compare({ record: "sale", id: row.id }, describeSaleRow(row), describeSaleRow(rights[index] as SaleRow));
  }
  await run(connection, upsertSales(rights));
  await recordRepair(repair, findings);
}

/** A quota that has been passed is raised to what was sold, so that nothing more is. */
function withNumbers(row: SaleRow, numbersOf: (item: SaleItem) => Pick<SaleItem, "sold" | "paid">): SaleRow {
  const items = row.record.items.map((item) => {
    const { sold, paid } = numbersOf(item);
    return { ...item, sold, paid, quota: Math.max(item.quota, sold) };
  });
  return saleRow(row, { ...row.record, items });
}

function recounted(row: SaleRow, orders: OrderTotals): SaleRow {
  return withNumbers(row, ({ sku }) => orders.sales.get(row.id)?.get(sku) ?? { sold: 0, paid: 0 });
}

async function auditSales(books: Books, findings: Findings): Promise<void> {
  const { connection, shopId, orders } = books;
  const fixes: { found: SaleRow | undefined; right: SaleRow }[] = [];
  const unseen = new Set(orders.sales.keys());
  const check = (row: SaleRow, found?: SaleRow): void => {
    const right = recounted(row, orders);
    unseen.delete(row.id);
    if (findings.compare({ record: "sale", id: row.id }, found && describeSaleRow(found), describeSaleRow(right)))
      fixes.push({ found, right });
  };
  await eachRow(connection, selectSales(`shop_id = ${shopId}`), (values) => {
    const row = parseSale(values);
    check(row, row);
  });
  for (const id of [...unseen]) check(await deletedSale(books, id));

  findings.onRepair(async (repair) => {
    if (fixes.length === 0) return;
    const ids = IdsByShop.of(
      shopId,
      fixes.map(({ right }) => right.id),
    );
    const now = new Map((await readSales(repair.connection, ids.match("id"))).map((row) => [row.id, row]));
    const rights = fixes.map(({ found, right }) => {
      const current = now.get(right.id);
      if (!found || !current) return right;
      // With what has sold since the audit's snapshot.
      return withNumbers(current, (item) => {
        const [was, should] = [found, right].map(
          ({ record }) => record.items.find(({ sku }) => sku === item.sku) ?? item,
        ) as [SaleItem, SaleItem];
        return {
          sold: Math.max(item.sold + should.sold - was.sold, 0),
          paid: Math.max(item.paid + should.paid - was.paid, 0),
        };
      });
    });
    await run(repair.connection, upsertSales(rights));
  });
}

/** Its terms are lost, so it comes back as one that ended when the shop opened. */
async function deletedSale({ connection, shopId, orders }: Books, id: string): Promise<SaleRow> {
  const [[[openedAtMs]]] = await run<[[[number]]]>(connection, [
    `SELECT created_at_ms FROM shops WHERE id = ${shopId}`,
  ]);
  const items = [...(orders.sales.get(id)?.keys() ?? [])].map((sku) => ({ sku, quota: 0, sold: 0, paid: 0 }));
  const record = { items, perBuyerLimit: 0, startsAtMs: openedAtMs, endsAtMs: openedAtMs + 1 };
  return saleRow({ shopId, id, fingerprint: "lost", version: 1 }, record);
}
