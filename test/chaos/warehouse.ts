// What a trader does in the warehouse, on the SKUs that buyers race for.
import type { Clients, Request } from "./clients";
import type { DeliveryKind, Effect, Line } from "./history";
import { newId, type Random } from "./random";

const SELLING = ["main", "north"];
const CONTESTED = ["RARE", "SCARCE"];
/** Each has PLENTY, so that a buyer can send that part back without knowing which recipe the order got. */
const RECIPES = [
  { RARE: 2, PLENTY: 1 },
  { RARE: 1, SCARCE: 1, PLENTY: 2 },
  { AWAITED: 1, PLENTY: 1 },
];
const LIMITS = [12, 30, "incoming"];

export function define(shopId: string, sku: "GIFT" | "AWAITED", choice: number): Request {
  const parts = Object.entries(RECIPES[choice] ?? {}).map(([sku, quantity]) => ({ sku, quantity }));
  const body = sku === "GIFT" ? { parts } : { preorder: { limit: LIMITS[choice] } };
  return { kind: "define", shopId, lines: [], method: "PATCH", path: `/skus/${sku}`, body };
}

export function adjustment(shopId: string, random: Random): Request & { shopId: string } {
  const [sku, by] = [random.pick([...CONTESTED, ...CONTESTED, "FLASH", "AWAITED"]), random.between(-4, 12)];
  const body = { id: newId("change"), changes: [{ sku, by, location: random.pick([...SELLING, undefined]) }] };
  return { kind: "adjust", shopId, lines: [{ sku, quantity: by }], path: "/stock-changes", body };
}

export function move(shopId: string, random: Random): Request {
  const [from, to] = random.shuffled([...SELLING, "set-aside"]);
  const line = { sku: random.pick(CONTESTED), quantity: random.between(1, 3) };
  const lines = [{ ...line, quantity: -line.quantity }, line];
  return { kind: "move", shopId, lines, path: "/moves", body: { id: newId("move"), from, to, lines: [line] } };
}

/** It is found in the ledger, as a program would find it. */
export async function undoAdjustment(
  clients: Clients,
  { shopId, lines, body }: Request & { shopId: string },
  random: Random,
): Promise<Request | undefined> {
  const [{ sku, quantity }] = lines as [Line];
  const ledger = await clients.read(shopId, `/skus/${sku}/ledger?limit=200`, random.between(0, 1));
  const step = ledger?.items.find(({ reference }) => reference === body.id)?.step;
  if (!step || quantity === 0) return undefined;
  return {
    kind: "undo",
    shopId,
    reference: `undo-${step}`,
    lines: [{ sku, quantity: -quantity }],
    path: `/steps/${step}/undo`,
    body: {},
  };
}

/** Few codes, so that a late copy of a request does no harm. The first stays an alias, and most requests use it. */
export function rename(shopId: string, random: Random): Request {
  const sku = random.pick(CONTESTED);
  const body = { code: `${sku}~${random.between(1, 3)}` };
  return { kind: "rename", shopId, lines: [], method: "PATCH", path: `/skus/${sku}`, body };
}

/**
 * A purchase order or a transfer of four units: one is received, perhaps first as three, and then the rest, or it is
 * closed without them.
 */
export async function deliver(
  shopId: string,
  random: Random,
  ask: (request: Request) => Promise<unknown>,
): Promise<void> {
  const [deliveryId, sku, isTransfer] = [newId("delivery"), random.pick([...CONTESTED, "AWAITED"]), random.percent(50)];
  const [from, to] = random.shuffled(SELLING);
  const step = (
    kind: DeliveryKind,
    path: string,
    body: Request["body"],
    effect: Omit<Effect, "sku">,
  ): Promise<unknown> =>
    ask({ kind, shopId, deliveryId, lines: [], effects: [{ sku, ...effect }], path: `/deliveries${path}`, body });

  const source = isTransfer ? { from } : { supplier: "Kiln" };
  const sent = {
    id: deliveryId,
    to,
    ...source,
    lines: [{ sku, quantity: 4, ...(!isTransfer && { unitCost: "2.5" }) }],
  };
  if (!(await step("deliver", "", sent, { kind: isTransfer ? "send" : "expect", quantity: 4 }))) return;
  const [receipts, kind] = [`/${deliveryId}/receipts`, isTransfer ? "arrive" : "receive"];
  const [id, quantity] = [newId("receipt"), random.percent(50) ? 3 : 1];
  if (!(await step("receipt", receipts, { id, lines: [{ sku, quantity }] }, { kind, quantity }))) return;
  if (quantity > 1) {
    const correction = { id: newId("correction"), lines: [{ sku, quantity: 1 }] };
    const effect = { kind: isTransfer ? "correct_arrival" : "correct", quantity: 2 };
    if (!(await step("correction", `${receipts}/${id}/corrections`, correction, effect))) return;
  }
  if (random.percent(60))
    return void (await step("receipt", receipts, { id: newId("receipt") }, { kind, quantity: 3 }));
  const missing = isTransfer ? random.pick(["lost", "back"] as const) : undefined;
  const closing = missing ? { lost: "lose", back: "send_back" }[missing] : "withdraw";
  await step("close", `/${deliveryId}/close`, { missing }, { kind: closing, quantity: 3 });
}
