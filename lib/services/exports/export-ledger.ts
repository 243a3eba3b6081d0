import type { Caller } from "../../engine/types";
import type { Cell } from "../../files/formats/sheet";
import { columnsOf, type Download, writeTable } from "../../files/formats/write-table";
import { inBatches } from "../../files/pace";
import type { FileFormat } from "../../stock/imports";
import type { Actor, LedgerEntry, Reason } from "../../stock/records/ledger";
import type { ActivityFilter } from "../../stock/views/activity";
import type { Context } from "../context";
import { readActivity } from "../history/read-activity";

const BATCH_ROWS = 500;
/** Wording a row takes long enough that orders must get a turn within a batch. */
const WORDED_ROWS = 125;
const WIDTHS = {
  time: 20,
  sku: 24,
  kind: 14,
  actualChange: 15,
  availableChange: 17,
  actualAfter: 15,
  availableAfter: 15,
  actor: 28,
  reason: 14,
  note: 36,
  order: 24,
  location: 20,
  unitsChange: 18,
  unitsAfter: 18,
  incomingChange: 17,
};

export interface LedgerWording {
  header(name: keyof typeof WIDTHS): string;
  event(entry: LedgerEntry): string;
  reason(reason: Reason): string;
  actor(actor: Actor): string;
  note(note: string): string;
  location(id: string): string;
}

/** The ledger under the Activity page's filter, newest first. Rows written meanwhile are left out. */
export function exportLedger(
  context: Context,
  caller: Caller,
  { format, wording, ...filter }: ActivityFilter & { format: FileFormat; wording: LedgerWording },
): Download {
  async function* batches(): AsyncGenerator<Cell[][]> {
    let cursor: string | undefined;
    do {
      const page = await readActivity(context, caller, { ...filter, cursor, limit: BATCH_ROWS });
      if (!page.ok) throw new Error(`The ledger could not be read: ${page.code}`);
      for await (const entries of inBatches(page.items, WORDED_ROWS)) {
        yield entries.map((entry) => [
          new Date(entry.at),
          { exact: entry.sku },
          wording.event(entry),
          entry.actualChange,
          entry.availableChange,
          entry.actual,
          entry.available,
          wording.actor(entry.actor),
          entry.reason && wording.reason(entry.reason),
          entry.note && wording.note(entry.note),
          { exact: entry.orderId ?? "" },
          entry.location === undefined ? null : wording.location(entry.location),
          entry.unitsChange ?? null,
          entry.units ?? null,
          entry.incomingChange ?? null,
        ]);
      }
      cursor = page.nextCursor ?? undefined;
    } while (cursor);
  }
  return writeTable({ name: "ledger", columns: columnsOf(WIDTHS, wording.header), batches: batches() }, format);
}
