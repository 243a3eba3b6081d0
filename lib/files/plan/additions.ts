// The units that a file would add or count, and those that its plan adds, in the form in which they are remembered.
import { type Additions, targetOf } from "../../db/queries/imports/additions";
import { type ImportRow, keyOfRow, type NoteLine } from "../../stock/imports";
import { MAIN } from "../../stock/records/location";
import { inBatches } from "../pace";
import type { FileRow } from "../read/file-row";
import type { LocationMatch, Site } from "./match-locations";

/** They are kept with the import for good, so there is a limit. */
const NOTE_LINES_KEPT = 500;

/** A row's counts at the locations that have a place in the shop. */
function countsOf(row: FileRow, placing: LocationMatch): { count: number; site: Site }[] {
  return (row.parts ?? [row]).flatMap(({ location, count }) => {
    const site = placing.siteOf(location);
    return count === null || "kind" in site ? [] : { count, site };
  });
}

/** `read` gives the location and the units that a filled cell stands for, if any. */
async function sumByTarget(
  rows: FileRow[],
  placing: LocationMatch,
  read: (count: number, site: Site, row: FileRow) => [location: string, units: number] | undefined,
): Promise<Map<string, number>> {
  const sums = new Map<string, number>();
  for await (const batch of inBatches(rows)) {
    for (const row of batch) {
      for (const { count, site } of countsOf(row, placing)) {
        const cell = read(count, site, row);
        if (!cell) continue;
        const target = targetOf(row.key, cell[0]);
        sums.set(target, cell[1] + (sums.get(target) ?? 0));
      }
    }
  }
  return sums;
}

export function additionsOfFile(rows: FileRow[], placing: LocationMatch): Promise<Additions> {
  return sumByTarget(rows, placing, (count, site, { heldBack, problem }) => {
    const units = count - (site.sells && heldBack ? heldBack.unavailable + heldBack.committed : 0);
    return units > 0 && !problem ? [site.id, units] : undefined;
  });
}

export function linesOfNote(rows: FileRow[], placing: LocationMatch): NoteLine[] {
  const cells = rows
    .slice(0, NOTE_LINES_KEPT)
    .flatMap((row) =>
      countsOf(row, placing).flatMap(({ count, site }) => (count > 0 && !row.problem ? { row, site } : [])),
    );
  return cells
    .slice(0, NOTE_LINES_KEPT)
    .map(({ row: { key, sku, cost }, site }) => [targetOf(key, site.id), sku, typeof cost === "string" ? cost : null]);
}

/** Locations that `main` is being split into were added up there until now. */
export function countsOfFile(rows: FileRow[], placing: LocationMatch): Promise<Map<string, number>> {
  return sumByTarget(rows, placing, (count, site) => [placing.isSplit && site.sells ? MAIN : site.id, count]);
}

export function additionsOfPlan(rows: ImportRow[]): Additions {
  const levels = rows.flatMap((row) =>
    (row.levels ?? [{ location: MAIN, by: row.by }]).map((level) => ({ key: keyOfRow(row), ...level })),
  );
  return new Map(levels.flatMap(({ key, location, by = 0 }) => (by > 0 ? [[targetOf(key, location), by]] : [])));
}
