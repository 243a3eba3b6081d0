// A delivery is what its step headers come to.
import { isDeepStrictEqual } from "node:util";
import { eachRow, eachRowBySeq, IdsByShop, read, readByIds, run } from "../../db/driver/plain-mysql";
import { insertRows, selection } from "../../db/driver/rows";
import { deliveries } from "../../db/schema/deliveries";
import { type StepHeaderFacts, stepHeaders } from "../../db/schema/ledger";
import { MAX_LINES } from "../../stock/limits";
import { awaited, type DeliveryLine, type DeliveryRecord } from "../../stock/records/delivery";
import type { StepHeaderType } from "../../stock/records/events";
import { leadingWithin } from "../../util/leading-within";
import { fieldOf } from "../protocol/keys";
import type { DeliveryHeader, Step } from "../protocol/log";
import { listOf } from "../protocol/packed";
import type { Books } from "../recover/books";
import { differences, type Fields, type Findings, StaleAudit } from "../recover/findings";
import { type CachedKind, type NewStepHeader, StoresDiffer, sizesIn, stepHeaderRow, type Writer } from "./kind";

const ROW = selection(deliveries);
type DeliveryRow = ReturnType<typeof ROW.parse>;
const AUDITED_BYTES = 250_000;
const STEP_HEADER = selection(stepHeaders, ["seq", "type", "subjectId", "facts"]);

export const deliveryKind: CachedKind<DeliveryRecord> = {
  name: "delivery",
  key: "recent",
  writer,
  async select(connection, ids) {
    const rows = new Map<string, DeliveryRow>();
    await read(connection, readRows(ids, rows));
    return new Map([...rows].map(([field, { record }]) => [field, record]));
  },
  sizes: sizesIn("deliveries", "LENGTH(record)"),
  describe,
  audit,
};

function readRows(ids: IdsByShop, into: Map<string, DeliveryRow>): Writer["stored"] {
  return readByIds(
    ids,
    "id",
    (match) => `SELECT ${ROW.sql} FROM deliveries WHERE ${match}`,
    (values) => {
      const row = ROW.parse(values);
      into.set(fieldOf(row.shopId, row.id), row);
    },
  );
}

function upsert(rows: DeliveryRow[]): string[] {
  return insertRows(deliveries, rows, { replacing: ["status", "record"] });
}

function describe({ lines, ...about }: DeliveryRecord): Fields {
  const fields: Fields = { ...about };
  for (const [index, { sku, ...numbers }] of lines.entries()) {
    const line = `${sku} quantity` in fields ? `${sku} (line ${index + 1})` : sku;
    for (const [name, value] of Object.entries(numbers)) fields[`${line} ${name}`] = value;
  }
  return fields;
}

function totalsBySku(lines: DeliveryLine[], unitsOf: (line: DeliveryLine) => number): [string, number][] {
  const totals = new Map<string, number>();
  for (const line of lines) totals.set(line.sku, (totals.get(line.sku) ?? 0) + unitsOf(line));
  return [...totals].filter(([, units]) => units > 0);
}

/** The delivery after one more step header. Undefined where that cannot follow. */
function replay(
  before: DeliveryRecord | undefined,
  type: StepHeaderType,
  facts: StepHeaderFacts,
): DeliveryRecord | undefined {
  if (type === "delivery.sent") return before ? undefined : facts.delivery;
  if (!before) return undefined;
  const status = facts.closes ? "closed" : facts.reopens ? "open" : before.status;
  const next = { ...before, status, version: before.version + 1 };
  if (type === "delivery.closed") return { ...next, status: "closed", missing: facts.missing };
  if (facts.amended) {
    const [was, is] = [before, facts.amended].map(({ lines }) => new Map(totalsBySku(lines, (line) => line.received)));
    return isDeepStrictEqual(was, is) ? { ...next, expectedAt: undefined, ...facts.amended } : undefined;
  }
  const [byIndex, bySku] = [new Map(facts.received), new Map(facts.received ? [] : facts.lines)];
  const lines = before.lines.map((line, index) => ({
    ...line,
    received: line.received + (byIndex.get(index) ?? bySku.get(line.sku) ?? 0),
  }));
  return { ...next, lines };
}

function factsOf(header: DeliveryHeader, delivery: DeliveryRecord, before?: DeliveryRecord): StepHeaderFacts {
  const { type, mended } = header;
  if (type === "delivery.sent") return { lines: totalsBySku(delivery.lines, awaited), delivery };
  if (type === "delivery.closed") return { lines: totalsBySku(delivery.lines, awaited), missing: delivery.missing };
  const turn = delivery.status !== before?.status && { [delivery.status === "open" ? "reopens" : "closes"]: true };
  if (type === "delivery.amended") {
    const { lines, expectedAt } = delivery;
    return { lines: totalsBySku(lines, ({ quantity }) => quantity), amended: { lines, expectedAt }, ...turn };
  }
  const lines = (header.lines ?? []).map(({ sku, quantity }): [string, number] => [sku, quantity]);
  return { lines, receipt: listOf(header.receipt), received: listOf(header.received), mended, ...turn };
}

function writer(steps: Step[]): Writer {
  const latest = new Map<string, DeliveryRow>();
  const rows: NewStepHeader[] = [];
  const ids = new IdsByShop();
  for (const { shop, deliveryId } of steps) if (deliveryId !== undefined) ids.add(shop, deliveryId);
  return {
    stored: readRows(ids, latest),
    add(step, stamp) {
      const { deliveryId: id, delivery: record } = step;
      if (id === undefined || !record) return;
      const header = step.header as DeliveryHeader;
      const field = fieldOf(stamp.shopId, id);
      const before = latest.get(field);
      const facts = factsOf(header, record, before?.record);
      const expected = replay(before?.record, header.type, facts);
      if (!expected || differences(describe(expected), describe(record)).length > 0)
        throw new StoresDiffer(`Delivery ${field}`);
      latest.set(field, { shopId: stamp.shopId, id, seq: before?.seq ?? stamp.seq, status: record.status, record });
      rows.push(stepHeaderRow(step, stamp, header.type, id, facts));
    },
    statements: () => [...upsert([...latest.values()]), ...insertRows(stepHeaders, rows)],
  };
}

/** Each delivery as it should be, and as its row has it. They are read a few at a time, as each may be long. */
async function* readBoth({ connection, shopId }: Books): AsyncGenerator<[right: DeliveryRow, found?: DeliveryRow]> {
  const sizes = new Map<string, number>();
  const sent = {
    table: "headlines",
    shopId,
    columns: "IF(type = 'delivery.sent', subject_id, NULL), IF(type = 'delivery.sent', LENGTH(facts), 0)",
  };
  await eachRowBySeq(connection, sent, ([, id, bytes]) => id && sizes.set(`${id}`, Number(bytes)));
  await eachRow(connection, `SELECT id, LENGTH(record) FROM deliveries WHERE shop_id = ${shopId}`, ([id, bytes]) =>
    sizes.set(`${id}`, Number(bytes)),
  );

  for (const unread = [...sizes.keys()]; unread.length > 0; ) {
    const some = leadingWithin(unread.slice(0, MAX_LINES), AUDITED_BYTES, (id) => sizes.get(id) ?? 0);
    const ids = IdsByShop.of(shopId, unread.splice(0, some.length));
    const [rights, stored] = [new Map<string, DeliveryRow>(), new Map<string, DeliveryRow>()];
    const select = `SELECT ${STEP_HEADER.sql} FROM headlines FORCE INDEX (by_subject)
      WHERE ${ids.match("subject_id")} AND type LIKE 'delivery.%' ORDER BY subject_id, seq`;
    await eachRow(connection, select, (values) => {
      const { seq, type, subjectId: id, facts } = STEP_HEADER.parse(values);
      const before = rights.get(id);
      const record = replay(before?.record, type, facts);
      if (record) rights.set(id, { shopId, id, seq: before?.seq ?? seq, status: record.status, record });
    });
    await read(connection, readRows(ids, stored));
    for (const id of some) {
      const [right, found] = [rights.get(id), stored.get(fieldOf(shopId, id))];
      // Where step headers have been lost, the row is the better source.
      if (found && found.record.version > (right?.record.version ?? 0)) yield [found, found];
      else if (right) yield [right, found];
    }
  }
}

async function audit(books: Books, findings: Findings): Promise<void> {
  const { shopId, incoming } = books;
  const fixes: DeliveryRow[] = [];
  const versions = new Map<string, number | undefined>();
  for await (const [right, found] of readBoth(books)) {
    const { id, record } = right;
    versions.set(id, found?.record.version);
    const foundFields = found && {
      ...describe(found.record),
      ...(found.status !== record.status && { status: found.status }),
    };
    if (findings.compare({ record: "delivery", id }, foundFields, describe(record)))
      fixes.push({ ...right, status: record.status });
    for (const line of record.status === "open" ? record.lines : []) {
      const totals = incoming.get(line.sku) ?? { incoming: 0, inTransit: 0 };
      const inTransit = totals.inTransit + (record.from ? awaited(line) : 0);
      incoming.set(line.sku, { incoming: totals.incoming + awaited(line), inTransit });
    }
  }

  findings.onRepair(async (repair) => {
    const now = new Map<string, DeliveryRow>();
    await read(
      repair.connection,
      readRows(
        IdsByShop.of(
          shopId,
          fixes.map(({ id }) => id),
        ),
        now,
      ),
    );
    if ([...now.values()].some(({ id, record }) => record.version !== versions.get(id))) throw new StaleAudit();
    await run(repair.connection, upsert(fixes));
  });
}
