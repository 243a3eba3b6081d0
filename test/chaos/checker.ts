// Holds the clients' records against the stores. It imports nothing from the product, and knows only the API's rules.
import { isDeepStrictEqual } from "node:util";
import type { Books, LedgerRow, Level } from "./books";
import { isSuccess, isUnknown, type Line, type Operation, wasAccepted } from "./history";

export interface Violation {
  rule: "lost" | "applied twice" | "never accepted" | "oversold" | "unexplained" | "stores differ" | "wrong answer";
  detail: string;
}
type Report = (rule: Violation["rule"], detail: string) => void;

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
  matchLedger(accepted, books.ledger, rolledBack, report);
  const replay = new Replay(accepted, report);
  for (const row of books.ledger) replay.apply(row);
  replay.compareWith(books);
  return violations;
}

const orderOf = (operation: Operation): string =>
  "orderId" in operation ? `${operation.shopId} ${operation.orderId}` : "";
const firstSentMs = ({ attempts }: Operation): number => Math.min(...attempts.map(({ sentMs }) => sentMs));

const SOLD_OUT = ["insufficient_stock", "sale_sold_out", "buyer_limit"];
/** The clients ask for nothing that could earn any other. */
const FAIR_REFUSALS: Partial<Record<Operation["kind"], string[]>> = {
  create: ["sku_exists"],
  adjust: ["below_pending"],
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

/** The ledger must have one row for each line that was accepted, and no other. */
function matchLedger(accepted: Operation[], ledger: LedgerRow[], rolledBack: Set<string>, report: Report): void {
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
    const { shopId, kind, orderId, body, lines } = operation;
    const reference = kind === "reserve" ? null : body.id;
    const kinds = body.paid ? [kind, "pay"] : [kind];
    return kinds.flatMap((each) => lines.map((line) => nameOf(shopId, each, orderId, reference, line)));
  });

  const found = new Map(asked.map((name) => [name, 0]));
  for (const { shopId, kind, orderId, reference, sku, ...row } of ledger) {
    if (kind === "expire" || rolledBack.has(`${shopId} ${orderId}`)) continue;
    const quantity = orderId ? row.quantity : kind === "adjust" ? row.actualChange : row.actual;
    const name = nameOf(shopId, kind, orderId, reference, { sku, quantity });
    const times = found.get(name);
    if (times === undefined) report("never accepted", name);
    else found.set(name, times + 1);
  }
  for (const [name, times] of found) if (times !== 1) report(times === 0 ? "lost" : "applied twice", name);
}

interface LineState {
  state: "held" | "paid" | "expired";
  quantity: number;
  shipped: number;
  returned: number;
  cancelled: number;
}

const unshipped = ({ quantity, shipped, cancelled }: LineState): number => quantity - shipped - cancelled;

/** Works out every number afresh, from what the ledger says was done and in which order. */
class Replay {
  private readonly levels = new Map<string, Level>();
  private readonly orders = new Map<string, Map<string, LineState>>();
  /** Units by sale, and by sale and buyer. */
  private readonly taken = new Map<string, number>();
  /** The bodies of the accepted orders, sales and counts. */
  private readonly requests = new Map<string, Operation["body"]>();

  constructor(
    accepted: Operation[],
    private readonly report: Report,
  ) {
    for (const each of accepted) if ("shopId" in each) this.requests.set(`${each.shopId} ${each.body.id}`, each.body);
  }

  apply(row: LedgerRow): void {
    const key = `${row.shopId} ${row.sku}`;
    const level = this.levels.get(key) ?? { actual: 0, available: 0, held: 0 };
    this.levels.set(key, level);
    const before = { ...level };
    const isLegal = row.orderId ? this.applyToOrder(row, level) : this.applyToShelf(row, level);

    const { actual, available } = level;
    const follows = actual === before.actual + row.actualChange && available === before.available + row.availableChange;
    if (!isLegal || !follows || actual !== row.actual || available !== row.available) {
      this.report("unexplained", `${JSON.stringify(row)} after ${JSON.stringify(before)}`);
    }
    if (available < 0 || available > actual) this.report("oversold", JSON.stringify(row));
    if (row.kind !== "return") this.countInSale(row, before.available - available);
  }

  compareWith({ skus, redis, orders, sales }: Books): void {
    const expectSame = (rule: Violation["rule"], what: string, found: unknown, wanted: unknown): void => {
      if (isDeepStrictEqual(found, wanted)) return;
      this.report(rule, `${what} is ${JSON.stringify(found)}, not ${JSON.stringify(wanted)}`);
    };
    for (const { shopId, sku, ...level } of skus) {
      expectSame("unexplained", `${sku} of shop ${shopId}`, level, this.levels.get(`${shopId} ${sku}`));
      expectSame("stores differ", `${sku} of shop ${shopId} in Redis`, redis.get(`${shopId} ${sku}`), level);
    }

    const stored = new Map(orders.map((order) => [`${order.shopId} ${order.id}`, order]));
    for (const key of new Set([...this.orders.keys(), ...stored.keys()])) {
      const own = [...(this.orders.get(key) ?? [])];
      const lines = own.map(([sku, line]) => [
        sku.toLowerCase(),
        line.quantity,
        line.shipped,
        line.returned,
        line.cancelled,
      ]);
      const closedAs = own.some(([, line]) => line.shipped > 0) ? "shipped" : "cancelled";
      const status = own.find(([, line]) => unshipped(line) > 0)?.[1].state ?? closedAs;
      const row = stored.get(key);
      expectSame("unexplained", `order ${key}`, row && [row.status, JSON.parse(row.lines)], [status, lines]);
    }

    const sold = new Map(sales.map((sale) => [`${sale.shopId} ${sale.id}`, sale.sold]));
    for (const [key, { quota }] of this.requests) {
      if (quota)
        expectSame(sold.has(key) ? "unexplained" : "lost", `sale ${key}`, sold.get(key), this.taken.get(key) ?? 0);
    }
  }

  private applyToShelf({ shopId, kind, reference, actualChange }: LedgerRow, level: Level): boolean {
    const changes = this.requests.get(`${shopId} ${reference}`)?.changes as { expectedActual: number }[] | undefined;
    const isLegal = kind !== "set" || changes?.[0]?.expectedActual === level.actual;
    level.actual += actualChange;
    level.available += actualChange;
    return isLegal;
  }

  private applyToOrder({ shopId, orderId, kind, sku, quantity }: LedgerRow, level: Level): boolean {
    const key = `${shopId} ${orderId}`;
    const lines = this.orders.get(key) ?? new Map<string, LineState>();
    this.orders.set(key, lines);
    const line = lines.get(sku) ?? { state: "held", quantity: 0, shipped: 0, returned: 0, cancelled: 0 };
    lines.set(sku, line);
    const before = { ...line };
    // Pending is what open orders have yet to ship, so stock follows from the change to the line.
    const weigh = (sign: number): void => {
      level.actual -= sign * (line.shipped - line.returned);
      level.available -= sign * (line.shipped - line.returned + (line.state === "expired" ? 0 : unshipped(line)));
      level.held += sign * (line.state === "held" ? unshipped(line) : 0);
    };
    weigh(-1);
    if (kind === "reserve") line.quantity += quantity;
    if (kind === "pay") line.state = "paid";
    if (kind === "expire") line.state = "expired";
    if (kind === "cancel") line.cancelled += quantity;
    if (kind === "ship") line.shipped += quantity;
    if (kind === "return") line.returned += quantity;
    weigh(1);

    if (kind === "expire") return before.state === "held" && this.requests.get(key)?.holdSeconds === 1;
    if (kind === "reserve") return before.quantity === 0;
    return (kind !== "ship" || line.state === "paid") && unshipped(line) >= 0 && line.returned <= line.shipped;
  }

  private countInSale(row: LedgerRow, units: number): void {
    const { sale, buyer } = this.requests.get(`${row.shopId} ${row.orderId}`) ?? {};
    if (!row.orderId || !sale) return;
    const key = `${row.shopId} ${sale}`;
    const { quota, perBuyerLimit } = this.requests.get(key) ?? {};
    for (const [who, limit] of [
      [key, quota],
      [`${key} ${buyer}`, perBuyerLimit],
    ] as [string, number][]) {
      const taken = (this.taken.get(who) ?? 0) + units;
      this.taken.set(who, taken);
      if (taken > limit) this.report("oversold", `${who} has ${taken} of ${limit}, at ${JSON.stringify(row)}`);
    }
  }
}
