import { hash } from "node:crypto";
import { and, desc, eq, gt, isNull, ne, notExists, type SQL, sql } from "drizzle-orm";
import type { ImportSummary } from "../../../stock/imports";
import type { Columns } from "../../../stock/imports/options";
import type { Database } from "../../driver/database";
import { importAdditions, importPicks, importPreviews, imports } from "../../schema/imports";

/** A nightly feed may have sent the same bytes for years. */
const RECORDS_READ = 20;
const MENDS_READ = 1_000;
/** In place of the hash of its file. */
const UNDONE = "undone";

export type ImportRecord = typeof imports.$inferSelect;

/** What makes two requests one import: the caller's id, or else their content. */
export interface ImportIdentity {
  shopId: number;
  id: string | null | undefined;
  fileHash: string;
  fingerprint: string;
}

function keyOf({ id, fingerprint }: ImportIdentity): string {
  return id ? `id:${id}` : `file:${fingerprint}`;
}

/** Its preview gave way to newer ones just as it began, or expired under 0.2.0. Nothing can finish it. */
function isLost(db: Database): SQL | undefined {
  const ofRecord = and(eq(importPreviews.shopId, imports.shopId), eq(importPreviews.id, imports.previewId));
  return and(
    isNull(imports.summary),
    notExists(db.select({ id: importPreviews.id }).from(importPreviews).where(ofRecord)),
  );
}

/** Newest first. */
function findAll(db: Database, shopId: number, test: SQL | undefined, limit = RECORDS_READ): Promise<ImportRecord[]> {
  return db
    .select()
    .from(imports)
    .where(and(eq(imports.shopId, shopId), test, sql`NOT ${isLost(db)}`))
    .orderBy(desc(imports.startedAtMs))
    .limit(limit);
}

async function findLatest(db: Database, shopId: number, test: SQL | undefined): Promise<ImportRecord | undefined> {
  return (await findAll(db, shopId, test, 1))[0];
}

/** Under an id, it may be of other content. */
export function findImport(db: Database, identity: ImportIdentity): Promise<ImportRecord | undefined> {
  const { shopId, id, fileHash, fingerprint } = identity;
  const sameContent = and(eq(imports.fileHash, fileHash), eq(imports.fingerprint, fingerprint));
  return findLatest(db, shopId, id ? eq(imports.key, keyOf(identity)) : sameContent);
}

/** Newest first. */
export function findImportsOfFile(db: Database, shopId: number, fileHash: string): Promise<ImportRecord[]> {
  return findAll(db, shopId, eq(imports.fileHash, fileHash));
}

/** The finished imports since then that added, newest first. */
export function findNotesSince(db: Database, shopId: number, sinceMs: number, limit: number): Promise<ImportRecord[]> {
  const isNote = sql`JSON_VALUE(${imports.summary}, '$.findings.mode') = 'add'`;
  return findAll(db, shopId, and(gt(imports.startedAtMs, sinceMs), isNote, ne(imports.fileHash, UNDONE)), limit);
}

export function findImportOfPreview(db: Database, shopId: number, id: string): Promise<ImportRecord | undefined> {
  return findLatest(db, shopId, eq(imports.previewId, id));
}

/** The first import of this one's delivery note and all that mend it, oldest first. */
export async function findImportsOfNote(db: Database, shopId: number, previewId: string): Promise<ImportRecord[]> {
  const member = await findImportOfPreview(db, shopId, previewId);
  const first = member?.noteId ? await findImportOfPreview(db, shopId, member.noteId) : member;
  const mends = await findAll(db, shopId, eq(imports.noteId, member?.noteId ?? previewId), MENDS_READ);
  return [...(first ? [first] : []), ...mends.reverse()];
}

/** Makes the preview this import, unless another is already. Gives the one that is. */
export async function claimImport(
  db: Database,
  identity: ImportIdentity,
  claim: Pick<ImportRecord, "previewId" | "noteId">,
): Promise<ImportRecord> {
  const earlier = await findImport(db, identity);
  if (earlier) return earlier;
  const { shopId, fileHash, fingerprint } = identity;
  const key = keyOf(identity);
  const hasKey = and(eq(imports.shopId, shopId), eq(imports.key, key));
  const [lost] = await db
    .select()
    .from(imports)
    .where(and(hasKey, isLost(db)));
  if (lost) await releaseImport(db, lost);
  await db
    .insert(imports)
    .ignore()
    .values({ shopId, key, fileHash, fingerprint, ...claim, startedAtMs: Date.now() });
  const claimed = await findLatest(db, shopId, hasKey);
  if (!claimed) throw new Error(`The import of preview ${claim.previewId} was not stored.`);
  return claimed;
}

export async function releaseImport(db: Database, { shopId, key, previewId }: ImportRecord): Promise<void> {
  await db
    .delete(imports)
    .where(and(eq(imports.shopId, shopId), eq(imports.key, key), eq(imports.previewId, previewId)));
}

/** Its file can then be imported anew. A retry under the caller's id is still a replay. */
export async function markImportUndone(db: Database, shopId: number, previewId: string): Promise<void> {
  await db
    .delete(importAdditions)
    .where(and(eq(importAdditions.shopId, shopId), eq(importAdditions.previewId, previewId)));
  const key = sql`IF(${imports.key} LIKE 'id:%', ${imports.key}, ${`${UNDONE}:${previewId}`})`;
  await db
    .update(imports)
    .set({ key, fileHash: UNDONE, noteId: null })
    .where(and(eq(imports.shopId, shopId), eq(imports.previewId, previewId)));
}

export async function finishImport(db: Database, shopId: number, summary: ImportSummary): Promise<void> {
  await db
    .update(imports)
    .set({ summary })
    .where(and(eq(imports.shopId, shopId), eq(imports.previewId, summary.previewId), isNull(imports.summary)));
}

function headersHash(headers: string[]): string {
  return hash("sha256", JSON.stringify(headers));
}

export async function savePicks(
  db: Database,
  shopId: number,
  headers: string[],
  picks: Partial<Columns>,
): Promise<void> {
  await db
    .insert(importPicks)
    .values({ shopId, headersHash: headersHash(headers), picks })
    .onDuplicateKeyUpdate({ set: { picks } });
}

export async function findPicks(
  db: Database,
  shopId: number,
  headers: string[],
): Promise<Partial<Columns> | undefined> {
  const [found] = await db
    .select({ picks: importPicks.picks })
    .from(importPicks)
    .where(and(eq(importPicks.shopId, shopId), eq(importPicks.headersHash, headersHash(headers))));
  return found?.picks;
}
