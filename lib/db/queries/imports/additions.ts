// What each import added, kept for good beside its record.
import { and, count, eq, gt, max, type SQL } from "drizzle-orm";
import { fingerprintOf } from "../../../util/ids";
import { inChunks } from "../../../util/in-chunks";
import { inList, plainRows } from "../../driver/bulk";
import type { Database } from "../../driver/database";
import { importAdditions } from "../../schema/imports";
import type { PreviewRef } from "./previews";

const ROWS_AT_ONCE = 1_000;

/** Units by `targetOf`. */
export type Additions = Map<string, number>;

/** Stands for a SKU at a location. */
export function targetOf(key: string, location: string): string {
  return fingerprintOf([key, location]);
}

function lineOf([target, units]: [string, number]): string {
  return fingerprintOf([target, units]);
}

function ofImport({ shopId, id }: PreviewRef): SQL | undefined {
  return and(eq(importAdditions.shopId, shopId), eq(importAdditions.previewId, id));
}

export async function insertAdditions(db: Database, { shopId, id }: PreviewRef, additions: Additions): Promise<void> {
  const atMs = Date.now();
  const rows = [...additions].map(([target, units]) => {
    return { shopId, previewId: id, target, line: lineOf([target, units]), units, atMs };
  });
  if (rows.length > 0) await db.insert(importAdditions).ignore().values(rows);
}

export async function deleteAdditions(db: Database, preview: PreviewRef, targets: string[]): Promise<void> {
  if (targets.length > 0)
    await db.delete(importAdditions).where(and(ofImport(preview), inList(importAdditions.target, targets)));
}

export async function* readAdditions(db: Database, preview: PreviewRef): AsyncGenerator<[string, number][]> {
  const { target, units } = importAdditions;
  for (let after: string | undefined = ""; after !== undefined; ) {
    const query = db
      .select({ target, units })
      .from(importAdditions, { forceIndex: "PRIMARY" })
      .where(and(ofImport(preview), gt(target, after)))
      .orderBy(target)
      .limit(ROWS_AT_ONCE);
    const rows: [Buffer, number][] = await plainRows(db, query);
    yield rows.map(([each, added]) => [each.toString(), added]);
    after = rows[ROWS_AT_ONCE - 1]?.[0].toString();
  }
}

export async function hasMoreAdditions(db: Database, preview: PreviewRef, than: number): Promise<boolean> {
  const { units } = importAdditions;
  const query = db.select({ units }).from(importAdditions, { forceIndex: "PRIMARY" }).where(ofImport(preview));
  return (await query.limit(1).offset(than)).length > 0;
}

export async function hasAnyAdditions(db: Database, shopId: number): Promise<boolean> {
  const { units } = importAdditions;
  const found = await db.select({ units }).from(importAdditions).where(eq(importAdditions.shopId, shopId)).limit(1);
  return found.length > 0;
}

export interface SharedLines {
  previewId: string;
  lines: number;
  atMs: number;
}

/** The imports since then that made any of these very additions, newest first. */
export async function findSharedLines(
  db: Database,
  shopId: number,
  additions: Additions,
  sinceMs: number,
): Promise<SharedLines[]> {
  const { previewId, line, atMs } = importAdditions;
  const shared = new Map<string, SharedLines>();
  for (const some of inChunks([...additions], ROWS_AT_ONCE)) {
    const found = await db
      .select({ previewId, lines: count(), atMs: max(atMs).mapWith(Number) })
      .from(importAdditions, { forceIndex: "by_line" })
      .where(and(eq(importAdditions.shopId, shopId), inList(line, some.map(lineOf)), gt(atMs, sinceMs)))
      .groupBy(previewId);
    for (const each of found)
      shared.set(each.previewId, { ...each, lines: each.lines + (shared.get(each.previewId)?.lines ?? 0) });
  }
  return [...shared.values()].sort((left, right) => right.atMs - left.atMs);
}
