import type { HeadlineFacts, headlines } from "../../db/schema/ledger";
import type { HeadlineType } from "../../stock/records/events";
import type { Step } from "../protocol/log";
import type { Stamp } from "./kind";

export type HeadlineRow = typeof headlines.$inferInsert;

export function headlineRow(
  step: Step,
  stamp: Stamp,
  type: HeadlineType,
  subjectId: string,
  facts: HeadlineFacts,
): HeadlineRow {
  const { shopId, seq, atMs } = stamp;
  return { shopId, seq, atMs, type, subjectId, actor: step.actor, reference: step.details?.reference, facts };
}
