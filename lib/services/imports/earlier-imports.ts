// What earlier imports have done of a file already, so that it is not done again.

import type { Database } from "../../db/driver/database";
import { type Additions, hasAnyAdditions } from "../../db/queries/imports/additions";
import type { ImportRecord } from "../../db/queries/imports/imports";
import { findPreview } from "../../db/queries/imports/previews";
import { UnreadableFile } from "../../files/formats/sheet";
import { additionsOfFile, countsOfFile } from "../../files/plan/additions";
import type { LocationMatch } from "../../files/plan/match-locations";
import { type PlanRules, priceOf } from "../../files/plan/plan-sku";
import type { StockFile } from "../../files/read/read-stock-file";
import type { EarlierFile, FileFindings } from "../../stock/imports";
import type { ImportMode, ReadOptions } from "../../stock/imports/options";
import { findEarlierCount } from "./earlier-count";
import {
  type DeliveryNote,
  droppedFrom,
  findEarlierNote,
  findNamesakes,
  linesOf,
  MAX_NOTE_ROWS,
  type Sending,
  usualAnswer,
} from "./earlier-note";

export interface Precedent {
  /** The file is this import. */
  replay?: ImportRecord;
  rules?: Pick<PlanRules, "added" | "prices" | "repeated">;
  droppedLines?: FileFindings["droppedLines"];
  earlierFile?: EarlierFile;
  /** It is read as counts for want of a mode, and repeats a delivery note. */
  isLikeNote?: boolean;
}

/** Those that changed anything from this part: one file may hold a sheet, or a column, for each location. */
export async function importsOfPart(
  db: Database,
  sameFile: ImportRecord[],
  { sheet, location }: { sheet: string | null; location: string | undefined },
): Promise<(ImportRecord & { mode: ImportMode })[]> {
  const found = [];
  for (const record of sameFile) {
    const { shopId, previewId: id, summary } = record;
    const read = summary ?? (await findPreview(db, { shopId, id }))?.preview;
    const isIdle = summary !== null && summary.tally.created + summary.tally.changed === 0;
    if (!isIdle && read?.layout.sheet === sheet && read.findings.placedBy.location === location)
      found.push({ ...record, mode: read.findings.mode });
  }
  return found;
}

/** A file as it is sent, with the imports of the same bytes that changed anything from this part, newest first. */
interface SentFile {
  file: StockFile;
  placing: LocationMatch;
  options: ReadOptions;
  sending: Sending;
  previewIds: string[];
  /** The newest of them, unless the sender tells imports apart by id. */
  latest: ImportRecord | undefined;
}

interface NoteMatch {
  note: DeliveryNote;
  /** It is known by its name or title, and not by its rows. */
  isNamesake: boolean;
  /** What the file would add. */
  additions: Additions;
}

/** `sameFile` has the imports of these bytes, newest first. None of them has both this id and these options. */
export async function findPrecedent(
  db: Database,
  shopId: number,
  { file, placing, options }: Pick<SentFile, "file" | "placing" | "options">,
  sending: Sending & { sameFile: ImportRecord[] },
): Promise<Precedent> {
  const before = await importsOfPart(db, sending.sameFile, { sheet: file.layout.sheet, location: options.location });
  const latest = sending.id === undefined ? before[0] : undefined;
  const mode = options.mode ?? "set";
  if (latest && (latest.mode !== mode || !latest.summary)) return { replay: latest };

  const sent = { file, placing, options, sending, latest, previewIds: before.map(({ previewId }) => previewId) };
  const match = await matchNote(db, shopId, sent);
  if (mode === "set") return { isLikeNote: match !== undefined, ...(await precedentOfCount(db, shopId, sent)) };
  // An import from before additions were remembered cannot say what is left to add.
  return match ? precedentOfNote(match, sent) : { replay: latest };
}

/** The delivery note that the file repeats or is named after, if it may be one itself. */
async function matchNote(
  db: Database,
  shopId: number,
  { file, placing, options: { mode }, sending, previewIds, latest }: SentFile,
): Promise<NoteMatch | undefined> {
  const mayBeNote = mode === "add" || (mode === undefined && !latest && file.rows.length <= MAX_NOTE_ROWS);
  if (!mayBeNote) return undefined;
  const additions: Additions = (await hasAnyAdditions(db, shopId))
    ? await additionsOfFile(file.rows, placing)
    : new Map();
  const repeated = await findEarlierNote(db, shopId, additions, previewIds);
  // A program's files may all have one name, so there it is worth only a warning.
  const isNameTelling = previewIds.length === 0 && (sending.isWatched || (mode === "add" && !repeated));
  const namesakes =
    isNameTelling && additions.size > 0 && additions.size <= MAX_NOTE_ROWS
      ? await findNamesakes(db, shopId, additions, { name: sending.name, title: file.title })
      : [];
  const note = namesakes.some(({ id }) => id === repeated?.id) ? repeated : (namesakes[0] ?? repeated);
  return note && { note, isNamesake: note !== repeated, additions };
}

async function precedentOfCount(
  db: Database,
  shopId: number,
  { file, placing, options: { addedBefore }, sending, previewIds, latest }: SentFile,
): Promise<Precedent> {
  const counts = await countsOfFile(file.rows, placing);
  if (counts.size === 0) return {};
  const count = await findEarlierCount(db, shopId, counts, previewIds);
  // Once an import's rows are forgotten, nothing says which of them are outdated.
  if (latest && !previewIds.includes(count?.id ?? "")) return { replay: latest };
  if (!count) return {};
  const { units, ...earlier } = count;
  // A feed sends nearly the same counts each night, and means them.
  const answer = addedBefore ?? (sending.isWatched || latest ? "skip" : "add");
  const earlierFile = { ...earlier, answer, isAssumed: addedBefore === undefined };
  return { earlierFile, rules: { repeated: { units, answer } } };
}

function precedentOfNote(
  { note, isNamesake, additions }: NoteMatch,
  { options: { addedBefore }, sending }: SentFile,
): Precedent {
  const answer = isNamesake && !sending.isWatched ? "add" : (addedBefore ?? usualAnswer(note, sending));
  const unfinished = note.imports.find(({ summary }) => !summary);
  // The same request may be on its way twice.
  if (unfinished?.fileHash === sending.fileHash && sending.id === undefined) return { replay: unfinished };
  if (unfinished && answer === "skip")
    throw new UnreadableFile({ kind: "unfinished", previewId: unfinished.previewId });
  // A person gets `add` only by having asked to import the file again.
  const isAssumed = addedBefore === undefined && answer === "skip";
  const earlierFile = { ...describeNote(note), answer, isNamesake, isAssumed };
  if (answer === "add") return { earlierFile };
  const prices = new Set(linesOf(note).map(([, sku, price]) => priceOf(sku, price)));
  return { earlierFile, rules: { added: note.added, prices }, droppedLines: droppedFrom(note, additions) };
}

function describeNote({ id, imports: [first], repeated }: DeliveryNote): Omit<EarlierFile, "answer" | "isAssumed"> {
  return { id, name: first?.summary?.name ?? "", atMs: first?.startedAtMs ?? 0, repeated };
}
