// A delivery note that is mended or saved anew has other bytes, and is known by the rows that it repeats, or by its name.
import type { Database } from "../../db/driver/database";
import { type Additions, findSharedLines, hasMoreAdditions, readAdditions } from "../../db/queries/imports/additions";
import { findImportsOfNote, findNotesSince, type ImportRecord } from "../../db/queries/imports/imports";
import { inBatches } from "../../files/pace";
import type { FileFindings, NoteLine } from "../../stock/imports";
import { type ReadOptions, UNNAMED_FILE } from "../../stock/imports/options";
import { DAY_MS, MENDED_WITHIN_MS } from "../../stock/limits";
import { skuKey } from "../../stock/records/sku";

const IMPORTS_WEIGHED = 200;
const NOTES_COMPARED = 20;
/** Over a long weekend, but not until next week's note of the same name. */
const NAMESAKE_WITHIN_MS = 5 * DAY_MS;
const DROPPED_LINES_NAMED = 20;
/** A longer file is a stock list, unless it says that it adds. */
export const MAX_NOTE_ROWS = 5_000;

/** An import that added units, with those that mended it. */
export interface DeliveryNote {
  id: string;
  /** Oldest first. */
  imports: ImportRecord[];
  added: Additions;
  /** How many of those the file repeats. */
  repeated: number;
}

/** `sameFile` has the previews of these very bytes, which are this note however old they are and however read. */
export async function findEarlierNote(
  db: Database,
  shopId: number,
  file: Additions,
  sameFile: string[],
): Promise<DeliveryNote | undefined> {
  const previewIds = [...(await findRepeatedImports(db, shopId, file)), ...sameFile];
  const isThisFile = (note: DeliveryNote): boolean =>
    note.added.size > 0 &&
    (note.imports.some(({ previewId }) => sameFile.includes(previewId)) ||
      2 * (note.repeated + refusedIn(note.imports[0])) >= file.size);

  const notes = await findNotes(db, shopId, previewIds);
  const later: DeliveryNote[] = [];
  let newest: DeliveryNote | undefined;
  for (const { id, imports } of notes) {
    const note = await withAdditions(db, { id, imports }, file);
    if (isThisFile(note)) {
      // The same goods came again, so anything older is an earlier delivery.
      if (later.some((other) => isThisFile(other) && overlap(note, other))) break;
      if (wasRefused(note)) return withRefusedRows(note, later);
      newest ??= note;
    }
    later.push(note);
  }
  return newest;
}

/**
 * A short note may keep too few of its rows to be known by them. Gives the recent notes of this name or title that added
 * to one of the file's SKUs: the newest first, but those that have both before the others.
 */
export async function findNamesakes(
  db: Database,
  shopId: number,
  file: Additions,
  { name, title }: { name: string; title: string },
): Promise<DeliveryNote[]> {
  const likenessOf = ({ summary }: ImportRecord): number =>
    !summary || summary.tally.created + summary.tally.changed > MAX_NOTE_ROWS
      ? 0
      : Number(name !== UNNAMED_FILE && stemOf(summary.name) === stemOf(name)) +
        Number(title !== "" && summary.findings.title === title);
  const recent = await findNotesSince(db, shopId, Date.now() - NAMESAKE_WITHIN_MS, IMPORTS_WEIGHED);
  const named = recent.filter((record) => likenessOf(record) > 0).slice(0, NOTES_COMPARED);
  const notes: DeliveryNote[] = [];
  for (const found of await findNotes(
    db,
    shopId,
    named.map(({ previewId }) => previewId),
  )) {
    const note = await withAdditions(db, found, file);
    if ([...note.added.keys()].some((target) => file.has(target))) notes.push(note);
  }
  const best = ({ imports }: DeliveryNote): number => Math.max(...imports.map(likenessOf));
  return notes.sort((left, right) => best(right) - best(left));
}

/** Without what saving or downloading a file again does to its name. */
function stemOf(name: string): string {
  return skuKey(name).replace(/( ?\(\d+\)|[ -]+(copy|副本))*(\.[a-z]+)?$/, "");
}

export function linesOf({ imports }: DeliveryNote): NoteLine[] {
  return imports.flatMap(({ summary }) => summary?.findings.noteLines ?? []);
}

export function droppedFrom(note: DeliveryNote, file: Additions): FileFindings["droppedLines"] {
  const codes = new Map(linesOf(note).map(([target, sku]) => [target, sku]));
  return [...codes]
    .flatMap(([target, sku]) => {
      const units = note.added.get(target);
      return units && !file.has(target) ? { sku, units } : [];
    })
    .slice(0, DROPPED_LINES_NAMED);
}

/** Those of whose additions the file repeats at least half. */
async function findRepeatedImports(db: Database, shopId: number, file: Additions): Promise<string[]> {
  const shared = await findSharedLines(db, shopId, file, Date.now() - MENDED_WITHIN_MS);
  const repeated: string[] = [];
  for (const { previewId: id, lines } of shared.slice(0, IMPORTS_WEIGHED)) {
    if (await hasMoreAdditions(db, { shopId, id }, 2 * lines)) continue;
    if (repeated.push(id) === NOTES_COMPARED) break;
  }
  return repeated;
}

/** Newest first, by when each began. */
async function findNotes(
  db: Database,
  shopId: number,
  previewIds: string[],
): Promise<Pick<DeliveryNote, "id" | "imports">[]> {
  const notes = new Map<string, ImportRecord[]>();
  for (const previewId of new Set(previewIds)) {
    const imports = await findImportsOfNote(db, shopId, previewId);
    if (imports[0]) notes.set(imports[0].noteId ?? imports[0].previewId, imports);
  }
  const startOf = (imports: ImportRecord[]): number => imports[0]?.startedAtMs ?? 0;
  return [...notes]
    .sort(([, left], [, right]) => startOf(right) - startOf(left))
    .map(([id, imports]) => ({ id, imports }));
}

async function withAdditions(
  db: Database,
  note: Pick<DeliveryNote, "id" | "imports">,
  file: Additions,
): Promise<DeliveryNote> {
  const added: Additions = new Map();
  for (const [id, { shopId }] of new Map(note.imports.map((each) => [each.previewId, each]))) {
    for await (const rows of readAdditions(db, { shopId, id })) {
      for (const [target, units] of rows) added.set(target, units + (added.get(target) ?? 0));
    }
  }
  let repeated = 0;
  for await (const batch of inBatches([...added], 5_000)) {
    repeated += batch.filter(([target, units]) => file.get(target) === units).length;
  }
  return { ...note, added, repeated };
}

/** Its refused rows may have been imported since, as a file of their own. */
function withRefusedRows(note: DeliveryNote, later: DeliveryNote[]): DeliveryNote {
  for (const part of later) {
    if (part.repeated < part.added.size || overlap(note, part)) continue;
    for (const [target, units] of part.added) note.added.set(target, units);
    note.repeated += part.repeated;
  }
  return note;
}

function overlap(note: DeliveryNote, other: DeliveryNote): boolean {
  return [...other.added.keys()].some((target) => note.added.has(target));
}

/** What an import that was interrupted has not reached counts as refused. */
function refusedIn(record: ImportRecord | undefined): number {
  return record?.summary?.tally.refused ?? Number.POSITIVE_INFINITY;
}

/** A row of it, or only a cell. */
function wasRefused({ imports }: DeliveryNote): boolean {
  return imports.some((record) => refusedIn(record) > 0 || Boolean(record.summary?.findings.skusWithCellsLeftOut));
}

export interface Sending extends Pick<ImportRecord, "fileHash" | "fingerprint"> {
  id: string | undefined;
  name: string;
  isWatched: boolean;
}

/**
 * What becomes of the rows that the note has added, where the sender does not say. A person is asked, and
 * meanwhile sees the choice that invents nothing. A program may be sending a standing order, so it takes stronger signs.
 */
export function usualAnswer(note: DeliveryNote, sending: Sending): NonNullable<ReadOptions["addedBefore"]> {
  const { id, isWatched, fileHash, fingerprint } = sending;
  const awaitsMending = refusedIn(note.imports.at(-1)) > 0;
  const sameFile = note.imports.filter((each) => each.fileHash === fileHash);
  const isAskedAgain = id !== undefined && sameFile.length > 0;
  if (isWatched) return isAskedAgain && !awaitsMending ? "add" : "skip";
  if (sameFile.length > 0)
    return isAskedAgain && sameFile.some((each) => each.fingerprint === fingerprint) ? "add" : "skip";
  const isMended = id === undefined ? wasRefused(note) : awaitsMending && note.repeated === note.added.size;
  return isMended ? "skip" : "add";
}
