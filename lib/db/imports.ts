import { hash } from "node:crypto";
import { and, desc, eq, gt, isNull, like, lte, type SQL } from "drizzle-orm";
import type { Columns, ImportSummary } from "../stock/imports";
import { DAY_MS } from "../stock/limits";
import type { Database } from "./database";
import { importPicks, imports } from "./schema/imports";

/** For this long, the same bytes and options without an id are the same import. */
const SAME_FILE_MS = DAY_MS;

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

async function findLatest(db: Database, shopId: number, ...tests: SQL[]): Promise<ImportRecord | undefined> {
  const [found] = await db
    .select()
    .from(imports)
    .where(and(eq(imports.shopId, shopId), ...tests))
    .orderBy(desc(imports.startedAtMs))
    .limit(1);
  return found;
}

function isRecentWith(fileHash: string): SQL[] {
  return [eq(imports.fileHash, fileHash), gt(imports.startedAtMs, Date.now() - SAME_FILE_MS)];
}

/** Under an id, it may be of other content. */
export function findImport(db: Database, identity: ImportIdentity): Promise<ImportRecord | undefined> {
  const { shopId, id, fileHash, fingerprint } = identity;
  return id
    ? findLatest(db, shopId, eq(imports.key, keyOf(identity)))
    : findLatest(db, shopId, ...isRecentWith(fileHash), eq(imports.fingerprint, fingerprint));
}

export function findImportOfFile(db: Database, shopId: number, fileHash: string): Promise<ImportRecord | undefined> {
  return findLatest(db, shopId, ...isRecentWith(fileHash));
}

export function findImportOfPreview(db: Database, shopId: number, id: string): Promise<ImportRecord | undefined> {
  return findLatest(db, shopId, eq(imports.previewId, id));
}

/** Makes the preview this import, unless another is already. Gives the one that is. */
export async function claimImport(db: Database, identity: ImportIdentity, previewId: string): Promise<ImportRecord> {
  const earlier = await findImport(db, identity);
  if (earlier) return earlier;
  const { shopId, fileHash, fingerprint } = identity;
  const key = keyOf(identity);
  const startedAtMs = Date.now();
  await db
    .delete(imports)
    .where(
      and(
        eq(imports.shopId, shopId),
        like(imports.key, "file:%"),
        lte(imports.startedAtMs, startedAtMs - SAME_FILE_MS),
      ),
    );
  await db.insert(imports).ignore().values({ shopId, key, fileHash, fingerprint, previewId, startedAtMs });
  const claimed = await findLatest(db, shopId, eq(imports.key, key));
  if (!claimed) throw new Error(`The import of preview ${previewId} was not stored.`);
  return claimed;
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
