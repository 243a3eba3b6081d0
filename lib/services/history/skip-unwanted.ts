// Lets MySQL pass over the rows that a filtered feed has no use for, which is many times quicker than reading them.
import { and, asc, between, desc, eq, inArray, or, type SQL } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { ledger, stepHeaders } from "../../db/schema/ledger";
import { type EventType, STEP_HEADER_TYPES } from "../../stock/records/events";
import { ALERTS, LEDGER_KINDS } from "../../stock/records/ledger";
import { ORDER_TYPES } from "./events-of";

const SEQS_AT_ONCE = 50_000;

/** Where to read on from, without missing an event of these types: `fromSeq`, or the start of a later step. */
export async function skipUnwanted(
  db: Database,
  shopId: number,
  types: EventType[],
  fromSeq: number,
  endSeq: number,
): Promise<number> {
  if (types.includes("stock.changed")) return fromSeq;
  const toSeq = Math.min(fromSeq + SEQS_AT_ONCE, endSeq);
  const within = (table: typeof ledger | typeof stepHeaders): SQL | undefined =>
    and(eq(table.shopId, shopId), between(table.seq, fromSeq, toSeq));

  async function firstStep(order: typeof asc, matching?: SQL): Promise<number | undefined> {
    const [row] = await db
      .select({ seq: ledger.stepSeq })
      .from(ledger, { forceIndex: "PRIMARY" })
      .where(and(within(ledger), matching))
      .orderBy(order(ledger.seq))
      .limit(1);
    return row?.seq;
  }

  const kinds = LEDGER_KINDS.filter((kind) => types.some((type) => type === ORDER_TYPES[kind]));
  const alerts = ALERTS.filter((alert) => types.includes(`stock.${alert}`));
  const mayBeWanted = or(inArray(ledger.kind, kinds), inArray(ledger.alert, alerts));
  const stepSeq = (await firstStep(asc, mayBeWanted)) ?? (await firstStep(desc)) ?? fromSeq;
  const [header] = STEP_HEADER_TYPES.some((type) => types.includes(type))
    ? await db
        .select({ seq: stepHeaders.seq })
        .from(stepHeaders, { forceIndex: "PRIMARY" })
        .where(within(stepHeaders))
        .orderBy(stepHeaders.seq)
        .limit(1)
    : [];
  return Math.max(Math.min(stepSeq, header?.seq ?? stepSeq), fromSeq);
}
