// A delivery is what its headlines come to.
import { eachRow, eachRowBySeq, IdsByShop, read, readByIds, run } from "../../db/plain-mysql";
import { insertRows, selection } from "../../db/rows";
import { deliveries } from "../../db/schema/deliveries";
import { type HeadlineFacts, headlines } from "../../db/schema/ledger";
import { awaited, type DeliveryRecord } from "../../stock/delivery";
import type { HeadlineType } from "../../stock/events";
import { fieldOf } from "../protocol/keys";
import type { Step } from "../protocol/log";
import type { Books } from "../recover/books";
import { differences, type Findings, MovedOn } from "../recover/findings";
import { type HeadlineRow, headlineRow } from "./headline";
import { type CachedKind, type Fields, StoresDiffer, sizesIn, type Writer } from "./kind";

const ROW = selection(deliveries);
type DeliveryRow = ReturnType<typeof ROW.parse>;
const HEADLINE = selection(headlines, ["seq", "type", "subjectId", "facts"]);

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
  for (const { sku, ...numbers } of lines) {
    for (const [name, value] of Object.entries(numbers)) fields[`${sku} ${name}`] = value;
  }
  return fields;
}

/** The delivery after one more headline. */
function replay(
  before: DeliveryRecord | undefined,
  type: HeadlineType,
  facts: HeadlineFacts,
): DeliveryRecord | undefined {
  if (type === "delivery.sent") return before ? undefined : facts.delivery;
  if (!before) return undefined;
  const next = { ...before, version: before.version + 1 };
  if (type === "delivery.closed") return { ...next, status: "closed", missing: facts.missing };
  const received = new Map(facts.lines);
  const lines = before.lines.map((line) => ({ ...line, received: line.received + (received.get(line.sku) ?? 0) }));
  return { ...next, lines, status: facts.closes ? "closed" : "open" };
}

function factsOf({ headline }: Step, delivery: DeliveryRecord): HeadlineFacts {
  if (headline?.type === "delivery.received") {
    const lines = (headline.lines ?? []).map(({ sku, quantity }): [string, number] => [sku, quantity]);
    return { lines, closes: delivery.status === "closed" || undefined };
  }
  const lines = delivery.lines
    .map((line): [string, number] => [line.sku, awaited(line)])
    .filter(([, units]) => units > 0);
  return headline?.type === "delivery.sent" ? { lines, delivery } : { lines, missing: delivery.missing };
}

function writer(steps: Step[]): Writer {
  const latest = new Map<string, DeliveryRow>();
  const rows: HeadlineRow[] = [];
  const ids = new IdsByShop();
  for (const { shop, deliveryId } of steps) if (deliveryId !== undefined) ids.add(shop, deliveryId);
  return {
    stored: readRows(ids, latest),
    add(step, stamp) {
      const { deliveryId: id, delivery: record, headline } = step;
      if (id === undefined || !record || !headline) return;
      const field = fieldOf(stamp.shopId, id);
      const [before, facts] = [latest.get(field), factsOf(step, record)];
      const expected = replay(before?.record, headline.type, facts);
      if (!expected || differences(describe(expected), describe(record)).length > 0)
        throw new StoresDiffer(`Delivery ${field}`);
      latest.set(field, { shopId: stamp.shopId, id, seq: before?.seq ?? stamp.seq, status: record.status, record });
      rows.push(headlineRow(step, stamp, headline.type, id, facts));
    },
    statements: () => [...upsert([...latest.values()]), ...insertRows(headlines, rows)],
  };
}

async function audit({ connection, shopId, incoming }: Books, findings: Findings): Promise<void> {
  const rights = new Map<string, DeliveryRow>();
  await eachRowBySeq(connection, { table: "headlines", shopId, columns: HEADLINE.sql }, (values) => {
    const { seq, type, subjectId: id, facts } = HEADLINE.parse(values, 1);
    const before = rights.get(id);
    const record = type === "order.amended" ? undefined : replay(before?.record, type, facts);
    if (record) rights.set(id, { shopId, id, seq: before?.seq ?? seq, status: record.status, record });
  });
  const stored = new Map<string, DeliveryRow>();
  await eachRow(connection, `SELECT ${ROW.sql} FROM deliveries WHERE shop_id = ${shopId}`, (values) => {
    const row = ROW.parse(values);
    stored.set(row.id, row);
    // Where headlines have been lost, the row is the better witness.
    if (row.record.version > (rights.get(row.id)?.record.version ?? 0)) rights.set(row.id, row);
  });

  const fixes: DeliveryRow[] = [];
  for (const right of rights.values()) {
    const { id, record } = right;
    const found = stored.get(id);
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

  findings.mendWith(async (mending) => {
    const now = new Map<string, DeliveryRow>();
    await read(
      mending.connection,
      readRows(
        IdsByShop.of(
          shopId,
          fixes.map(({ id }) => id),
        ),
        now,
      ),
    );
    if ([...now.values()].some(({ id, record }) => record.version !== stored.get(id)?.record.version))
      throw new MovedOn();
    await run(mending.connection, upsert(fixes));
  });
}
