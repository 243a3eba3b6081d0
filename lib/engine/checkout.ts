import { hash } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Database } from "../db/driver/database";
import { checkouts } from "../db/schema/orders";
import type { Actor } from "../stock/records/ledger";
import { type Refusal, UNAVAILABLE } from "../stock/results";
import { within } from "../util/within";
import type { Failures } from "./failures";
import { fingerprintWith, mergeLines, sortedBySku } from "./protocol/operations";
import { aboutOf } from "./protocol/packed";
import { isRefused, refusalOf } from "./protocol/replies";
import type { OperationBody, Reply } from "./protocol/wire";
import { WAIT_MS } from "./shard";
import type { Caller, CheckoutRequest, CheckoutResult, ShopRef } from "./types";

const DEADLINE_MS = 500;
const PARTS_AT_ONCE = 50;
/** After this long, the worker takes a part's coordinator for dead. */
export const UNSETTLED_MS = 2_000;

export type Submit = (caller: Caller, operation: OperationBody, waitMs?: number) => Promise<Reply>;

type Decision = Pick<typeof checkouts.$inferSelect, "outcome" | "fingerprint">;
type Part = CheckoutRequest["parts"][number];

/** A cart across shops: an order per shop, which all stand or all fall by one row in MySQL. */
export class Checkouts {
  constructor(
    private readonly home: Database,
    private readonly submit: Submit,
    private readonly failures: Failures,
  ) {}

  async run(request: CheckoutRequest): Promise<CheckoutResult> {
    const { id, holdSeconds, actor, buyer, parts } = request;
    const orderId = partOrderId(id);
    const content = parts.map(({ shop, lines }) => [shop.id, sortedBySku(mergeLines(lines))] as const);
    const fingerprint = fingerprintWith([holdSeconds, content.toSorted(([a], [b]) => a - b)], { buyer });
    const about = aboutOf({ buyer, checkoutId: id });
    const send = (kind: "probe" | "reserve", { shop, lines }: Part, waitMs?: number): Promise<Reply> => {
      const order = { orderId, fingerprint, lines: mergeLines(lines), holdMs: holdSeconds * 1000, about };
      return this.submit({ shop, actor }, { kind, ...order }, waitMs);
    };

    const probes = await Promise.all(parts.map((part) => send("probe", part)));
    if (probes.some(({ code }) => code === "unavailable")) return UNAVAILABLE;
    let refusal = probes.some(({ code }) => code === "known") ? undefined : combinedRefusal(parts, probes);
    if (refusal && refusal.code !== "sku_not_found") return refusal;

    const earlier = await this.failures.within("checkout", WAIT_MS, this.outcomeOf(id));
    if (earlier === undefined) return UNAVAILABLE;
    if (earlier) return answer(request, fingerprint, earlier, true);
    if (refusal) return refusal;

    const replies = await reserveParts(parts, (part, waitMs) => send("reserve", part, waitMs));
    const reserved = replies.filter(isReserved).length === parts.length;
    refusal = combinedRefusal(parts, replies);
    const outcome = await this.decide(id, { outcome: reserved ? "confirmed" : "aborted", fingerprint });
    if (!outcome) return UNAVAILABLE;

    // A part that cannot be settled now is left to the worker, or to its payment.
    const settling = parts.slice(0, replies.length).map(({ shop }) => this.settle(shop, actor, orderId, outcome));
    await within(DEADLINE_MS, Promise.all(settling));
    if (refusal && outcome.outcome === "aborted") return refusal;
    return answer(request, fingerprint, outcome, !replies.some(({ code }) => code === "applied"));
  }

  /** For a payment that meets an unsettled part. False while the checkout is undecided. */
  async settleIfDecided({ shop, actor }: Caller, checkoutId: string): Promise<boolean> {
    const outcome = await this.failures.within("checkout", WAIT_MS, this.outcomeOf(checkoutId));
    if (outcome) await this.settle(shop, actor, partOrderId(checkoutId), outcome);
    return Boolean(outcome);
  }

  /** For a part whose coordinator has died: aborts the checkout, unless it was confirmed first. */
  async settleAbandoned(shop: ShopRef, checkoutId: string): Promise<void> {
    const outcome = await this.decide(checkoutId, { outcome: "aborted", fingerprint: "" });
    if (outcome) await this.settle(shop, "system", partOrderId(checkoutId), outcome);
  }

  private settle(shop: ShopRef, actor: Actor, orderId: string, { outcome, fingerprint }: Decision): Promise<Reply> {
    const confirmedFingerprint = outcome === "confirmed" ? fingerprint : undefined;
    return this.submit({ shop, actor }, { kind: "settle", orderId, confirmedFingerprint });
  }

  private async outcomeOf(id: string): Promise<Decision | null> {
    const [row] = await this.home.select().from(checkouts).where(eq(checkouts.id, id));
    return row ?? null;
  }

  /** Gives the first writer's outcome, which may not be this one. */
  private async decide(id: string, proposed: Decision): Promise<Decision | null | undefined> {
    const write = this.home
      .insert(checkouts)
      .values({ id, ...proposed, decidedAtMs: Date.now() })
      .onDuplicateKeyUpdate({ set: { id } });
    return this.failures.within(
      "checkout",
      WAIT_MS,
      write.then(() => this.outcomeOf(id)),
    );
  }
}

/** The same in every shop, so that a retry finds its parts, and unlike any id that a shop would choose. */
function partOrderId(checkoutId: string): string {
  return `checkout-${hash("sha256", checkoutId).slice(0, 24)}`;
}

function isReserved({ code }: Reply): boolean {
  return code === "applied" || code === "replayed";
}

/** Gives a reply for each part that was started. Once one fails, no more are. */
async function reserveParts(parts: Part[], reserve: (part: Part, waitMs: number) => Promise<Reply>): Promise<Reply[]> {
  const deadlineMs = Date.now() + DEADLINE_MS;
  const replies: Reply[] = [];
  while (replies.length < parts.length && Date.now() < deadlineMs && replies.every(isReserved)) {
    const wave = parts.slice(replies.length, replies.length + PARTS_AT_ONCE);
    replies.push(...(await Promise.all(wave.map((part) => reserve(part, deadlineMs - Date.now())))));
  }
  return replies;
}

/** Every failing line of every shop, unless a sale refuses. Undefined where nothing in the cart is at fault. */
function combinedRefusal(parts: Part[], replies: Reply[]): Refusal | undefined {
  const refusals = replies.map((reply, index) => isRefused(reply) && refusalOf(reply, parts[index]?.lines ?? []));
  const lines = refusals.flatMap((refusal, index) => {
    const problems = refusal && "lines" in refusal ? (refusal.lines ?? []) : [];
    return problems.map((problem) => ({ shopId: `${parts[index]?.shop.id}`, ...problem }));
  });
  if (lines.some((line) => line.code === "sku_not_found")) return { ok: false, code: "sku_not_found", lines };
  if (lines.some((line) => line.code === "sku_in_sale")) return { ok: false, code: "sku_in_sale", lines };
  const ofWhole = refusals.find(
    (refusal) =>
      refusal && ("sale" in refusal || refusal.code === "invalid_request" || refusal.code === "too_many_rows"),
  );
  return ofWhole || (lines.length > 0 ? { ok: false, code: "insufficient_stock", lines } : undefined);
}

function answer(request: CheckoutRequest, fingerprint: string, outcome: Decision, replayed: boolean): CheckoutResult {
  if (outcome.outcome === "aborted") return { ok: false, code: "checkout_aborted" };
  if (outcome.fingerprint !== fingerprint) return { ok: false, code: "id_reused" };
  const id = partOrderId(request.id);
  return { ok: true, replayed, orders: request.parts.map(({ shop }) => ({ shopId: shop.id, id })) };
}
