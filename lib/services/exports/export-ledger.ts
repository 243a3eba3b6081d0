import { listCauses } from "../../db/queries/ledger/causes";
import { findLocations } from "../../db/queries/locations";
import type { Cell } from "../../files/formats/sheet";
import { columnsOf, type Download, writeTable } from "../../files/formats/write-table";
import { inBatches } from "../../files/pace";
import { OfFormat } from "../../stock/imports";
import { nameLocation } from "../../stock/records/location";
import { ActivityFilter } from "../../stock/views/activity";
import { describeActor, describeEvent, describeNote } from "../../stock/views/activity-words";
import { readActivity } from "../history/read-activity";
import { type Downloader, defineDownload } from "../use-case";
import { findFeaturesInUse, withoutUnused } from "./optional-columns";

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
  waitingChange: 16,
  bundle: 24,
};

/** The ledger under the Activity page's filter, newest first. Rows written meanwhile are left out. */
export const exportLedger = defineDownload(
  { input: ActivityFilter.extend(OfFormat.shape), role: "viewer" },
  async (context, caller: Downloader, { format, ...filter }): Promise<Download> => {
    const { t } = caller;
    const [db, shopId] = [context.dbOf(caller.shop), caller.shop.id];
    const locations = await findLocations(db, shopId);
    const { hasBundles, hasPreorders } = await findFeaturesInUse(db, shopId, true);
    const hasFilled = (await listCauses(db, shopId)).some(({ kind }) => kind === "fill");
    const inUse = { waitingChange: hasPreorders || hasFilled, bundle: hasBundles };
    async function* batches(): AsyncGenerator<Cell[][]> {
      let cursor: string | undefined;
      do {
        const page = await readActivity(context, caller, { ...filter, cursor, limit: BATCH_ROWS });
        if (!page.ok) throw new Error(`The ledger could not be read: ${page.code}`);
        for await (const entries of inBatches(page.items, WORDED_ROWS)) {
          yield entries.map((entry) => [
            new Date(entry.at),
            { exact: entry.sku },
            describeEvent(t, entry),
            entry.actualChange,
            entry.availableChange,
            entry.actual,
            entry.available,
            describeActor(t, entry.actor),
            entry.reason && t(`stock.reason.${entry.reason}`),
            entry.note && describeNote(t, entry.note),
            { exact: entry.orderId ?? "" },
            entry.location === undefined ? null : nameLocation(t, locations, entry.location),
            entry.unitsChange ?? null,
            entry.units ?? null,
            entry.incomingChange ?? null,
            ...(inUse.waitingChange ? [entry.waitingChange ?? null] : []),
            ...(inUse.bundle ? [{ exact: entry.bundle ?? "" }] : []),
          ]);
        }
        cursor = page.nextCursor ?? undefined;
      } while (cursor);
    }
    const columns = columnsOf(withoutUnused(WIDTHS, inUse), (name) =>
      name === "waitingChange" || name === "bundle" ? t(`files.header.${name}`) : t(`activity.header.${name}`),
    );
    return writeTable({ name: "ledger", columns, batches: batches() }, format);
  },
);
