// What a trader does in the warehouse, on the SKUs that buyers race for.
import type { Request } from "./clients";
import type { DeliveryKind, Effect } from "./history";
import { newId, type Random } from "./random";

const SELLING = ["main", "north"];
const CONTESTED = ["RARE", "SCARCE"];

export function adjustment(shopId: string, random: Random): Request {
  const [sku, by] = [random.pick([...CONTESTED, ...CONTESTED, "FLASH"]), random.between(-4, 12)];
  const body = { id: newId("change"), changes: [{ sku, by, location: random.pick([...SELLING, undefined]) }] };
  return { kind: "adjust", shopId, lines: [{ sku, quantity: by }], path: "/stock-changes", body };
}

export function move(shopId: string, random: Random): Request {
  const [from, to] = random.shuffled([...SELLING, "set-aside"]);
  const line = { sku: random.pick(CONTESTED), quantity: random.between(1, 3) };
  const lines = [{ ...line, quantity: -line.quantity }, line];
  return { kind: "move", shopId, lines, path: "/moves", body: { id: newId("move"), from, to, lines: [line] } };
}

/** A purchase order or a transfer of four units: one is received, and then the rest, or it is closed without them. */
export async function deliver(
  shopId: string,
  random: Random,
  ask: (request: Request) => Promise<unknown>,
): Promise<void> {
  const [deliveryId, sku, isTransfer] = [newId("delivery"), random.pick(CONTESTED), random.percent(50)];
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
  if (
    !(await step("receipt", receipts, { id: newId("receipt"), lines: [{ sku, quantity: 1 }] }, { kind, quantity: 1 }))
  )
    return;
  if (random.percent(60))
    return void (await step("receipt", receipts, { id: newId("receipt") }, { kind, quantity: 3 }));
  const missing = isTransfer ? random.pick(["lost", "back"] as const) : undefined;
  const closing = missing ? { lost: "lose", back: "send_back" }[missing] : "withdraw";
  await step("close", `/${deliveryId}/close`, { missing }, { kind: closing, quantity: 3 });
}
