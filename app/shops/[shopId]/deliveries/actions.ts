"use server";

import { z } from "zod";
import { runAsSeller } from "@/app/_door/seller";
import { closeDelivery, receiveDelivery } from "@/lib/services/deliveries/commands";
import { discardDraft, saveDraft, sendDraft } from "@/lib/services/deliveries/drafts";
import { SetLeadTime, setLeadTime } from "@/lib/services/deliveries/suppliers";
import { DraftReorder, draftReorder } from "@/lib/services/reorder/read-reorder";
import { Id } from "@/lib/stock/commands";
import { CloseDelivery, Receipt } from "@/lib/stock/commands/deliveries";
import { OfDraft, SaveDraft } from "@/lib/stock/commands/drafts";
import type { DeliveryResult, Result } from "@/lib/stock/results";
import type { DraftResult } from "@/lib/stock/views/deliveries";

export async function saveDraftAction(shopId: number, input: unknown): Promise<DraftResult> {
  const schema = SaveDraft.extend({ send: z.boolean() });
  return runAsSeller({ shopId, role: "staff", schema, input }, (context, seller, { send, ...draft }) =>
    (send ? sendDraft : saveDraft)(context, seller, draft),
  );
}

export async function discardDraftAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: OfDraft, input }, discardDraft);
}

export async function draftReorderAction(shopId: number, input: unknown): Promise<DraftResult> {
  return runAsSeller({ shopId, role: "staff", schema: DraftReorder, input }, draftReorder);
}

export async function receiveAction(shopId: number, input: unknown): Promise<DeliveryResult> {
  const schema = z.strictObject({ deliveryId: Id, receipt: Receipt });
  return runAsSeller({ shopId, role: "staff", schema, input }, receiveDelivery);
}

export async function closeDeliveryAction(shopId: number, input: unknown): Promise<DeliveryResult> {
  return runAsSeller({ shopId, role: "staff", schema: CloseDelivery.extend({ deliveryId: Id }), input }, closeDelivery);
}

export async function setLeadTimeAction(shopId: number, input: unknown): Promise<Result> {
  return runAsSeller({ shopId, role: "staff", schema: SetLeadTime, input }, setLeadTime);
}
