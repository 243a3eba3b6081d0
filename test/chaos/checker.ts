// Holds the clients' records against the stores. It imports nothing from the product, and knows only the API's rules.
import type { Books } from "./books";
import { checkDefinitions, withBundleRows } from "./definitions";
import { isSuccess, isUnknown, type Line, type Operation, wasAccepted } from "./history";
import { Replay } from "./replay";
import type { Report, Violation } from "./violation";

/** Every operation must have been accepted or refused by now, and the stores must be at rest. */
export function check(history: Operation[], books: Books): Violation[] {
  const violations: Violation[] = [];
  const report: Report = (rule, detail) => violations.push({ rule, detail });
  const accepted = history.filter(wasAccepted);
  const cancelledMs = new Map(
    accepted.filter(({ kind }) => kind === "cancel").map((each) => [orderOf(each), firstSentMs(each)]),
  );
  for (const operation of history) checkAnswers(operation, cancelledMs.get(orderOf(operation)), report);
  const rolledBack = checkCheckouts(accepted, books, report);
  const ledger = withBundleRows(books, report);
  matchLedger(accepted, { ...books, ledger }, rolledBack, report);
  checkDefinitions(accepted, books, report);
  checkCodes(history, books, report);
  const replay = new Replay(accepted, books.definitions, report);
  for (const row of ledger) replay.apply(row);
  replay.compareWith(books);
  for (const problem of books.problems) report("stores differ", `The audit says ${JSON.stringify(problem)}`);
  for (const { shard, databases } of books.holders) {
    if (databases.length > 1) report("in two databases", `Shard ${shard} is in ${databases.join(" and ")}`);
  }
  return violations;
}

const orderOf = (operation: Operation): string =>
  "orderId" in operation ? `${operation.shopId} ${operation.orderId}` : "";
const firstSentMs = ({ attempts }: Operation): number => Math.min(...attempts.map(({ sentMs }) => sentMs));

const SOLD_OUT = ["insufficient_stock", "sale_sold_out", "buyer_limit"];
/** The clients ask for nothing that could earn any other. */
const FAIR_REFUSALS: Partial<Record<Operation["kind"], string[]>> = {
  create: ["sku_exists"],
  adjust: ["below_pending", "location_short"],
  move: ["below_pending", "location_short"],
  deliver: ["below_pending", "location_short"],
  correction: ["below_pending", "location_short"],
  undo: ["below_pending", "location_short"],
  unreturn: ["below_pending", "location_short"],
  ship: ["location_short", "order_waiting"],
  amend: SOLD_OUT,
  set: ["stale_count"],
  reserve: SOLD_OUT,
  pay: SOLD_OUT,
  checkout: ["insufficient_stock", "checkout_aborted"],
};

function checkAnswers(operation: Operation, cancelledMs: number | undefined, report: Report): void {
  const { kind, attempts, lines } = operation;
  const about = (): string => JSON.stringify(operation);
  // Two coordinators of one checkout may each reserve a part of it.
  if (kind !== "checkout" && attempts.filter(({ status }) => status === 201).length > 1)
    report("applied twice", about());

  const acceptedMs = attempts.find(isSuccess)?.endedMs ?? Number.POSITIVE_INFINITY;
  const isWrong = attempts.some((attempt) => {
    const { status, code = "", sentMs, endedMs } = attempt;
    if (isSuccess(attempt) || isUnknown(attempt)) return status === 500;
    if (code === "insufficient_stock" && lines.every(({ sku }) => sku === "PLENTY")) return true;
    // A copy of a payment that was held up somewhere can meet the cancellation that followed it.
    if (code === "order_cancelled" && kind === "pay") return cancelledMs === undefined || endedMs < cancelledMs;
    // "Sold out" comes from Redis alone, so one that has just gone back in time may say it even to a repeat.
    if (sentMs > acceptedMs) return kind === "pay" || !SOLD_OUT.includes(code);
    return !FAIR_REFUSALS[kind]?.includes(code);
  });
  if (isWrong) report("wrong answer", about());
}

/** Gives the parts of the checkouts that failed, which nobody was told of. */
function checkCheckouts(accepted: Operation[], books: Books, report: Report): Set<string> {
  const carts = accepted.filter((operation) => operation.kind === "checkout");
  const told = new Set(carts.map(({ body }) => body.id as string));
  const stored = new Set(books.checkouts.filter(({ outcome }) => outcome === "confirmed").map(({ id }) => id));
  for (const id of told) if (!stored.has(id)) report("lost", `checkout ${id}`);
  for (const id of stored) if (!told.has(id)) report("never accepted", `checkout ${id}`);

  const parts = new Set(carts.flatMap(({ orders = [] }) => orders.map(({ shopId, id }) => `${shopId} ${id}`)));
  const rolledBack = new Set<string>();
  for (const { shopId, id, status } of books.orders) {
    if (!id.startsWith("checkout-") || parts.has(`${shopId} ${id}`)) continue;
    rolledBack.add(`${shopId} ${id}`);
    if (status !== "cancelled") report("never accepted", `${id} of shop ${shopId} is ${status}`);
  }
  return rolledBack;
}

/** Every code that a SKU was given must still find it, and it has no other. */
function checkCodes(history: Operation[], books: Books, report: Report): void {
  const renamings = history.filter((each) => each.kind === "rename" && wasAccepted(each));
  for (const { shopId, sku } of books.skus) {
    const own = renamings.filter((each) => "shopId" in each && each.shopId === shopId && each.path === `/skus/${sku}`);
    const [given, found] = [
      new Set([sku, ...own.map(({ body }) => `${body.code}`)]),
      books.codes.get(`${shopId} ${sku}`) ?? [sku],
    ];
    for (const code of given) if (!found.includes(code)) report("lost", `the code ${code} in shop ${shopId}`);
    for (const code of found) if (!given.has(code)) report("never accepted", `the code ${code} in shop ${shopId}`);
  }
}

/** Nobody asks for these, or asks without an id, so that a late copy makes them again. */
const UNMATCHED = ["expire", "fill", "unfill", "rename", "define"];

/** The ledger must have the rows of each request that was accepted, and no others. */
function matchLedger(accepted: Operation[], books: Books, rolledBack: Set<string>, report: Report): void {
  const nameOf = (
    shopId: string,
    kind: string,
    orderId: unknown,
    reference: unknown,
    { sku, quantity }: Line,
  ): string => `shop ${shopId}: ${kind} ${quantity} ${sku}, order ${orderId ?? "none"}, id ${reference ?? "none"}`;
  const asked = accepted.flatMap((operation) => {
    if (operation.kind === "checkout") {
      const partOf = (shopId: string): unknown => operation.orders?.find((order) => order.shopId === shopId)?.id;
      return operation.lines.map((line) => nameOf(line.shopId, "reserve", partOf(line.shopId), null, line));
    }
    const { shopId, kind, orderId, deliveryId, body, lines } = operation;
    // Its rows depend on whether the hold had lapsed, so the replay judges them.
    if (kind === "amend") return `shop ${shopId}: amendment ${body.id}`;
    const reference = operation.reference ?? deliveryId ?? (kind === "reserve" ? null : body.id);
    const effects =
      operation.effects ??
      (body.paid ? [kind, "pay"] : [kind]).flatMap((each) => lines.map((line) => ({ ...line, kind: each })));
    return effects.map((effect) => nameOf(shopId, effect.kind, orderId, reference, effect));
  });

  const asOrdered = books.ledger.filter(({ bundle, bundles }) => !(bundle && bundles));
  const amendments = new Set(books.amendments.map(({ id }) => id));
  const found = books.amendments.map(({ shopId, id }) => `shop ${shopId}: amendment ${id}`);
  for (const { shopId, kind, orderId, reference, sku, ...row } of withShipmentsWhole(asOrdered)) {
    if (UNMATCHED.includes(kind) || rolledBack.has(`${shopId} ${orderId}`) || amendments.has(reference ?? "")) continue;
    const change = row.unitsChange ?? row.actualChange;
    const quantity = row.quantity || (["adjust", "undo", "move"].includes(kind) ? change : row.actual);
    found.push(nameOf(shopId, kind, orderId, reference, { sku, quantity }));
  }

  const times = new Map<string, { asked: number; found: number }>();
  for (const [side, names] of [
    ["asked", asked],
    ["found", found],
  ] as const) {
    for (const name of names) {
      const counts = times.get(name) ?? { asked: 0, found: 0 };
      counts[side] += 1;
      times.set(name, counts);
    }
  }
  for (const [name, { asked, found }] of times) {
    if (asked !== found) report(found < asked ? "lost" : asked === 0 ? "never accepted" : "applied twice", name);
  }
}

/** A line that leaves from two locations has two rows, one after the other. */
function withShipmentsWhole(ledger: Books["ledger"]): Books["ledger"] {
  const rows: Books["ledger"] = [];
  for (const row of ledger) {
    const last = rows.at(-1);
    const continues =
      (row.kind === "ship" || row.kind === "unship") &&
      last?.kind === row.kind &&
      last.reference === row.reference &&
      last.sku === row.sku &&
      last.location !== row.location;
    if (continues) rows[rows.length - 1] = { ...last, quantity: last.quantity + row.quantity };
    else rows.push(row);
  }
  return rows;
}
