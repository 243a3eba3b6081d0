import { and, between, desc, eq, exists, gt, isNull, lte, not, or, type SQL, sql } from "drizzle-orm";
import { type ImportRow, type OutcomeCounts, tallyOf } from "../../../stock/imports";
import { DAY_MS, MAX_FILE_ROWS, MAX_HEAVY_JOBS, MENDED_WITHIN_MS } from "../../../stock/limits";
import { leadingWithin } from "../../../util/leading-within";
import type { Database } from "../../driver/database";
import { inPieces } from "../../driver/in-pieces";
import { importChunks, importPreviews, imports } from "../../schema/imports";
import { checkpoints } from "../../schema/shards";
import { shops } from "../../schema/shops";

/** Orders in the same shard wait while a chunk is written, so it is well below the engine's limit. */
export const CHUNK_ROWS = 400;
const PREVIEW_LIFE_MS = DAY_MS;
/** A shop keeps its newest previews, up to this many chunks: three of the largest files. */
const MAX_KEPT_CHUNKS = 1_500;
/** For their first hour, it has room for as many as may be sent at once. */
const FRESH_MS = DAY_MS / 24;
const MAX_FRESH_CHUNKS = (MAX_HEAVY_JOBS * MAX_FILE_ROWS) / CHUNK_ROWS;
const MAX_KEPT_COUNTS = 50;
const CHUNKS_INSERTED_AT_ONCE = 2;
const CHUNKS_READ_AT_ONCE = 5;
const CHUNKS_DELETED_AT_ONCE = 20;
const EXPIRED_DELETED_AT_ONCE = 10;

export type PreviewRow = typeof importPreviews.$inferSelect;
export type PreviewRef = Pick<PreviewRow, "shopId" | "id">;

type Shop = Pick<typeof shops.$inferSelect, "id" | "shard">;
type DbOf = (shop: Shop) => Database;

export interface ChunkState {
  position: number;
  applied: boolean;
  tally: OutcomeCounts;
}

function isPreview({ shopId, id }: PreviewRef): SQL | undefined {
  return and(eq(importPreviews.shopId, shopId), eq(importPreviews.id, id));
}

function ofPreview({ shopId, id }: PreviewRef): SQL | undefined {
  return and(eq(importChunks.shopId, shopId), eq(importChunks.previewId, id));
}

/** The preview's own row goes first, so that the chunks of one that is cut short still expire. */
export async function insertPreview(
  dbOf: DbOf,
  shop: Shop,
  facts: Omit<PreviewRow, "chunks">,
  rows: ImportRow[],
): Promise<PreviewRow> {
  const db = dbOf(shop);
  const pieces = chunksOf(rows);
  const preview = { ...facts, chunks: pieces.length };
  await db.insert(importPreviews).values(preview);
  await deleteOldPreviews(dbOf, shop);
  const chunks = pieces.map((chunk, position) => {
    return {
      shopId: preview.shopId,
      previewId: preview.id,
      position,
      applied: false,
      tally: tallyOf(chunk),
      rows: chunk,
    };
  });
  while (chunks.length > 0) await db.insert(importChunks).values(chunks.splice(0, CHUNKS_INSERTED_AT_ONCE));
  return preview;
}

/** A SKU counts once for each of its locations, and all of them go in one chunk. */
function chunksOf(rows: ImportRow[]): ImportRow[][] {
  const chunks: ImportRow[][] = [];
  let room = 0;
  for (const row of rows) {
    const lines = row.levels?.length || 1;
    if (lines > room) {
      chunks.push([]);
      room = CHUNK_ROWS;
    }
    room -= lines;
    chunks.at(-1)?.push(row);
  }
  return chunks;
}

function hasImport(db: Database, test?: SQL): SQL {
  const isOfPreview = and(eq(imports.shopId, importPreviews.shopId), eq(imports.previewId, importPreviews.id));
  return exists(db.select({ id: imports.previewId }).from(imports).where(and(isOfPreview, test)));
}

/** Such a preview does not expire: its file can be finished, and must not start over. */
function isBeingApplied(db: Database): SQL {
  return hasImport(db, isNull(imports.summary));
}

function isRecentCount(db: Database): SQL {
  const mode = sql`JSON_VALUE(${importPreviews.findings}, '$.mode')`;
  const isRecent = gt(importPreviews.createdAtMs, Date.now() - MENDED_WITHIN_MS);
  return sql`(${isRecent} AND ${mode} <=> 'set' AND ${hasImport(db)})`;
}

/** The applied counts whose rows outlive their previews, so that a file that repeats one is known. Newest first. */
export async function findKeptCounts(
  db: Database,
  shopId: number,
): Promise<Pick<PreviewRow, "id" | "name" | "chunks">[]> {
  const counts = await db
    .select({ id: importPreviews.id, name: importPreviews.name, chunks: importPreviews.chunks })
    .from(importPreviews)
    .where(and(eq(importPreviews.shopId, shopId), isRecentCount(db)))
    .orderBy(desc(importPreviews.createdAtMs))
    .limit(MAX_KEPT_COUNTS);
  return leadingWithin(counts, MAX_KEPT_CHUNKS, ({ chunks }) => chunks);
}

/** The shop's surplus, and a few expired previews of any shop in the same database. */
async function deleteOldPreviews(dbOf: DbOf, shop: Shop): Promise<void> {
  const db = dbOf(shop);
  const fields = { shopId: importPreviews.shopId, id: importPreviews.id, chunks: importPreviews.chunks };
  const expiredAtMs = Date.now() - PREVIEW_LIFE_MS;
  // A database has a shard's checkpoint only while it owns the shard, so this leaves the copies of a move alone.
  const expired = await db
    .select({ ...fields, shard: shops.shard })
    .from(importPreviews)
    .innerJoin(shops, eq(shops.id, importPreviews.shopId))
    .innerJoin(checkpoints, eq(checkpoints.shard, shops.shard))
    .where(and(lte(importPreviews.createdAtMs, expiredAtMs), not(isBeingApplied(db)), not(isRecentCount(db))))
    .limit(EXPIRED_DELETED_AT_ONCE);
  const newestFirst = await db
    .select({ ...fields, createdAtMs: importPreviews.createdAtMs })
    .from(importPreviews)
    .where(and(eq(importPreviews.shopId, shop.id), not(isBeingApplied(db))))
    .orderBy(desc(importPreviews.createdAtMs));
  const keptCounts = new Set((await findKeptCounts(db, shop.id)).map(({ id }) => id));
  let keptChunks = 0;
  const surplus = newestFirst.filter(({ id, chunks, createdAtMs }) => {
    keptChunks += chunks;
    if (keptCounts.has(id)) return false;
    return (
      createdAtMs <= expiredAtMs ||
      keptChunks > (createdAtMs > Date.now() - FRESH_MS ? MAX_FRESH_CHUNKS : MAX_KEPT_CHUNKS)
    );
  });
  for (const preview of expired) await deletePreview(dbOf({ id: preview.shopId, shard: preview.shard }), preview);
  for (const preview of surplus) await deletePreview(db, preview);
}

async function deletePreview(db: Database, ref: PreviewRef): Promise<void> {
  await inPieces(CHUNKS_DELETED_AT_ONCE, (limit) => db.delete(importChunks).where(ofPreview(ref)).limit(limit));
  await db.delete(importPreviews).where(isPreview(ref));
}

export async function renewPreview(db: Database, ref: PreviewRef): Promise<void> {
  await db.update(importPreviews).set({ createdAtMs: Date.now() }).where(isPreview(ref));
}

/** Undefined for a preview that has expired, or that is being deleted. */
export async function findPreview(
  db: Database,
  ref: PreviewRef,
): Promise<{ preview: PreviewRow; states: ChunkState[] } | undefined> {
  const [preview] = await db
    .select()
    .from(importPreviews)
    .where(and(isPreview(ref), or(gt(importPreviews.createdAtMs, Date.now() - PREVIEW_LIFE_MS), isBeingApplied(db))));
  if (!preview) return undefined;
  const states = await db
    .select({ position: importChunks.position, applied: importChunks.applied, tally: importChunks.tally })
    .from(importChunks)
    .where(ofPreview(ref))
    .orderBy(importChunks.position);
  return states.length === preview.chunks ? { preview, states } : undefined;
}

export async function readChunk(db: Database, ref: PreviewRef, position: number): Promise<ImportRow[]> {
  const [chunk] = await db
    .select({ rows: importChunks.rows })
    .from(importChunks)
    .where(and(ofPreview(ref), eq(importChunks.position, position)));
  if (!chunk) throw new Error(`PreviewRow ${ref.id} expired while it was being read.`);
  return chunk.rows;
}

/** The rows of the chunks that have been applied. */
export async function* readAppliedChunks(db: Database, ref: PreviewRef, chunks: number): AsyncGenerator<ImportRow[]> {
  for (let first = 0; first < chunks; first += CHUNKS_READ_AT_ONCE) {
    const isNext = between(importChunks.position, first, first + CHUNKS_READ_AT_ONCE - 1);
    const found = await db
      .select({ rows: importChunks.rows })
      .from(importChunks)
      .where(and(ofPreview(ref), isNext, eq(importChunks.applied, true)));
    yield found.flatMap(({ rows }) => rows);
  }
}

/** Once a chunk is applied, its record stands: a second run of the same preview cannot change it. */
export async function updateChunk(
  db: Database,
  ref: PreviewRef,
  position: number,
  change: { applied: true } | { rows: ImportRow[] },
): Promise<void> {
  await db
    .update(importChunks)
    .set("rows" in change ? { ...change, tally: tallyOf(change.rows) } : change)
    .where(and(ofPreview(ref), eq(importChunks.position, position), eq(importChunks.applied, false)));
}
