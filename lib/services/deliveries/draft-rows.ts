import { and, desc, eq, inArray, lt, max, type SQL } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { deliveries } from "../../db/schema/deliveries";
import { deliveryDrafts } from "../../db/schema/drafts";
import type { Draft, DraftContent } from "../../stock/views/deliveries";

export type DraftRow = typeof deliveryDrafts.$inferSelect;

const FIRST_NUMBER = 1001;
const READ_AT_ONCE = 20;
const NUMBERS_TRIED_AT_ONCE = 500;

export function ofDraft(shopId: number, draftId: string): SQL | undefined {
  return and(eq(deliveryDrafts.shopId, shopId), eq(deliveryDrafts.draftId, draftId));
}

export async function findDraft(db: Database, shopId: number, draftId: string): Promise<DraftRow | undefined> {
  const [row] = await db.select().from(deliveryDrafts).where(ofDraft(shopId, draftId));
  return row;
}

/** Newest first. Each may have a thousand lines, so only what `keep` makes of it is kept. */
export async function findUnsentDrafts<Kept>(
  db: Database,
  shopId: number,
  keep: (draft: Draft) => Kept,
): Promise<Kept[]> {
  const kept: Kept[] = [];
  for (let before = Number.MAX_SAFE_INTEGER; ; ) {
    const rows = await db
      .select()
      .from(deliveryDrafts, { forceIndex: "by_state" })
      .where(
        and(
          eq(deliveryDrafts.shopId, shopId),
          inArray(deliveryDrafts.state, ["draft", "sending"]),
          lt(deliveryDrafts.number, before),
        ),
      )
      .orderBy(desc(deliveryDrafts.number))
      .limit(READ_AT_ONCE);
    kept.push(...rows.map((row) => keep(draftOf(row))));
    const last = rows[READ_AT_ONCE - 1];
    if (!last) return kept;
    before = last.number;
  }
}

export function draftOf({ draftId, number, state, version, content }: DraftRow): Draft {
  return { ...content, draftId, id: idOf(content, number), state, version };
}

function idOf({ from }: DraftContent, number: number): string {
  return `${from ? "TR" : "PO"}-${number}`;
}

/** Gives `write` the next number that no draft has, and whose id no program has used. */
export async function withFreeNumber(
  db: Database,
  shopId: number,
  content: DraftContent,
  write: (number: number) => Promise<unknown>,
): Promise<void> {
  const [last] = await db
    .select({ number: max(deliveryDrafts.number) })
    .from(deliveryDrafts)
    .where(eq(deliveryDrafts.shopId, shopId));
  for (let first = last?.number ? last.number + 1 : FIRST_NUMBER; ; first += NUMBERS_TRIED_AT_ONCE) {
    const ids = Array.from({ length: NUMBERS_TRIED_AT_ONCE }, (_, index) => idOf(content, first + index));
    const used = await db
      .select({ id: deliveries.id })
      .from(deliveries)
      .where(and(eq(deliveries.shopId, shopId), inArray(deliveries.id, ids)));
    const usedIds = new Set(used.map(({ id }) => id));
    const free = ids.findIndex((id) => !usedIds.has(id));
    if (free < 0) continue;
    // Another request got there first. The caller reads again, and so finds out whether that was its own repeat.
    await write(first + free).catch((error: { cause?: { code?: string } }) => {
      if (!["ER_DUP_ENTRY", "ER_LOCK_DEADLOCK"].includes(error.cause?.code ?? "")) throw error;
    });
    return;
  }
}
