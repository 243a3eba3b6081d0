// Each loop here writes only if the row is as it was read, and then reads again.

import { isDeepStrictEqual } from "node:util";
import { and, eq } from "drizzle-orm";
import { z } from "zod";
import type { Database } from "../../db/driver/database";
import { deliveryDrafts } from "../../db/schema/drafts";
import type { Caller } from "../../engine/types";
import { SendDelivery } from "../../stock/commands/deliveries";
import { OfDraft, SaveDraft } from "../../stock/commands/drafts";
import { invalidRequest, type Refusal, type Result } from "../../stock/results";
import type { Draft, DraftContent, DraftResult } from "../../stock/views/deliveries";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { defineWrite } from "../use-case";
import { sendDelivery } from "./commands";
import { type DraftRow, draftOf, findDraft, ofDraft, withFreeNumber } from "./draft-rows";
import { nameDraft } from "./line-skus";

const STALE: Refusal = { ok: false, code: "id_reused" };
/** The engine takes five seconds to give up. */
const SEND_DEADLINE_MS = 10_000;

export function saveDraft(context: Context, { shop }: Caller, command: SaveDraft): Promise<DraftResult> {
  return orUnavailable<{ draft: Draft }>(context, async () => {
    const row = await store(context.dbOf(shop), shop.id, command);
    return row ? { ok: true, draft: draftOf(row) } : STALE;
  });
}

/** Saves it too. A refusal leaves it a draft, and an unknown outcome leaves it fit only to be sent again. */
export function sendDraft(context: Context, caller: Caller, command: SaveDraft): Promise<DraftResult> {
  const db = context.dbOf(caller.shop);
  const shopId = caller.shop.id;
  const delivery = SendDelivery.safeParse({ ...command.content, id: "unnumbered" });
  if (!delivery.success) return Promise.resolve(invalidRequest(delivery.error.issues));

  async function send(): Promise<DraftResult> {
    for (;;) {
      const row = await store(db, shopId, command);
      if (!row) return STALE;
      if (row.state === "sent") return { ok: true, draft: draftOf(row) };
      if (row.state === "draft") {
        await change(db, row, { state: "sending" });
        continue;
      }
      // As it was stored, since a repeat must be the same request also after a rename.
      const sent = await sendDelivery(context, caller, SendDelivery.parse({ ...row.content, id: draftOf(row).id }));
      if (sent.ok) await db.update(deliveryDrafts).set({ state: "sent" }).where(ofDraft(shopId, row.draftId));
      // A program has taken the id since the draft was numbered.
      else if (sent.code === "id_reused")
        await withFreeNumber(db, shopId, row.content, (number) => change(db, row, { number }));
      else {
        if (sent.code !== "unavailable") await change(db, row, { state: "draft" });
        return sent;
      }
    }
  }
  return orUnavailable(context, send, SEND_DEADLINE_MS);
}

export const saveOrSendDraft = defineWrite(
  { input: SaveDraft.extend({ send: z.boolean() }), role: "staff" },
  (context, caller, { send, ...draft }): Promise<DraftResult> => (send ? sendDraft : saveDraft)(context, caller, draft),
);

export const discardDraft = defineWrite(
  { input: OfDraft, role: "staff" },
  (context, { shop }, { draftId }): Promise<Result> =>
    orUnavailable(context, async () => {
      const db = context.dbOf(shop);
      for (;;) {
        const row = await findDraft(db, shop.id, draftId);
        if (!row || row.state === "discarded") return { ok: true };
        if (row.state !== "draft") return STALE;
        await change(db, row, { state: "discarded" });
      }
    }),
);

/** The row, once it has this content. Undefined where someone else has changed, sent or discarded the draft. */
async function store(
  db: Database,
  shopId: number,
  { draftId, version, editor, content }: SaveDraft,
): Promise<DraftRow | undefined> {
  for (;;) {
    const row = await findDraft(db, shopId, draftId);
    if (!row) {
      await withFreeNumber(db, shopId, content, async (number) =>
        db.insert(deliveryDrafts).values({ shopId, draftId, number, state: "draft", version: 1, editor, content }),
      );
    } else if (row.state !== "discarded" && isDeepStrictEqual(row.content, content)) return row;
    else if (["sending", "sent"].includes(row.state) && (await isRenamed(db, row, content))) return row;
    else if (row.state !== "draft" || (row.version !== version && row.editor !== editor)) return undefined;
    else await change(db, row, { content, editor, version: row.version + 1 });
  }
}

/** Whether `content` is the row's, under today's codes and supplier's name. */
async function isRenamed(db: Database, row: DraftRow, content: DraftContent): Promise<boolean> {
  const named = await nameDraft(db, row.shopId, row.content);
  const lines = named.lines.map(({ sku, quantity, unitCost }) => ({ sku, quantity, unitCost }));
  return isDeepStrictEqual({ ...named, lines }, content);
}

async function change(db: Database, row: DraftRow, changes: Partial<DraftRow>): Promise<void> {
  const { version, state, number } = deliveryDrafts;
  const unchanged = and(eq(version, row.version), eq(state, row.state), eq(number, row.number));
  await db
    .update(deliveryDrafts)
    .set(changes)
    .where(and(ofDraft(row.shopId, row.draftId), unchanged));
}
