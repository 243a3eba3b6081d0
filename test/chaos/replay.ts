// Works out every number afresh, from what the ledger says was done and in which order.
import { isDeepStrictEqual } from "node:util";
import type { Books, Definition, LedgerRow, Level } from "./books";
import { definitionAt } from "./definitions";
import type { Line, Operation } from "./history";
import { Queue } from "./queue";
import type { Report, Violation } from "./violation";

interface LineState {
  state: "held" | "paid" | "expired";
  quantity: number;
  shipped: number;
  returned: number;
  cancelled: number;
  waiting: number;
}

interface Stock extends Omit<Level, "available"> {
  /** On sale, and given to no order. Those that orders wait for are not available. */
  unclaimed: number;
  units: Record<string, number>;
  incoming: number;
}

const unshipped = ({ quantity, shipped, cancelled }: LineState): number => quantity - shipped - cancelled;
const inStock = (line: LineState): number => (line.state === "expired" ? 0 : unshipped(line) - line.waiting);
const emptyStock = (): Stock => ({ actual: 0, unclaimed: 0, held: 0, incoming: 0, units: {} });
const availableOf = ({ unclaimed }: Stock, waiting: number): number =>
  Math.max(unclaimed - waiting, Math.min(unclaimed, 0));
const lineIdOf = (sku: string, bundle?: string | null): string => (bundle ? `${sku} IN ${bundle}` : sku).toUpperCase();
const storedLine = ([sku, ...rest]: [string, ...unknown[]]): unknown[] => {
  const { of, waiting = 0 } = (rest[5] ?? {}) as { of?: string; waiting?: number };
  return [lineIdOf(sku, of), ...rest.slice(0, 4), waiting];
};
const withoutZeros = (units: Record<string, number>): object =>
  Object.fromEntries(Object.entries(units).filter(([, count]) => count !== 0));

const SET_ASIDE = "set-aside";
const LONG_HOLD_SECONDS = 3_600;
const INCOMING: Record<string, 1 | -1> = {
  expect: 1,
  send: 1,
  // The traders only correct a receipt downwards.
  correct: 1,
  correct_arrival: 1,
  receive: -1,
  arrive: -1,
  withdraw: -1,
  lose: -1,
  send_back: -1,
};

const OF_SUPPLIERS = ["expect", "correct", "receive", "withdraw"];

export class Replay {
  private readonly stock = new Map<string, Stock>();
  private readonly orders = new Map<string, Map<string, LineState>>();
  /** The `seq` of each order's first row. */
  private readonly ages = new Map<string, number>();
  private readonly queues = new Map<string, Queue>();
  /** Units by sale, by sale and SKU, and by sale and buyer. */
  private readonly taken = new Map<string, number>();
  /** The bodies of the accepted requests, by their ids. */
  private readonly requests = new Map<string, Operation["body"]>();
  private readonly amendments = new Set<unknown>();
  /** The id of the exclusive sale that each SKU is in. */
  private readonly drops = new Map<string, unknown>();
  private previous: LedgerRow | undefined;

  constructor(
    accepted: Operation[],
    private readonly definitions: Definition[],
    private readonly report: Report,
  ) {
    for (const each of accepted) {
      if (!("shopId" in each)) continue;
      this.requests.set(`${each.shopId} ${each.body.id}`, each.body);
      if (each.kind === "amend") this.amendments.add(each.body.id);
      for (const { sku } of each.body.exclusive ? (each.body.items as Line[]) : [])
        this.drops.set(`${each.shopId} ${sku}`, each.body.id);
    }
  }

  apply(row: LedgerRow): void {
    if (row.reference !== this.previous?.reference) this.checkAmended();
    this.previous = row;
    const key = `${row.shopId} ${row.sku}`;
    // A bundle has a line in its order, and no stock.
    if (row.isBundle) return void this.applyToOrder(row, emptyStock());
    const [stock, queue] = [this.stock.get(key) ?? emptyStock(), this.queues.get(key) ?? new Queue(this.report)];
    this.stock.set(key, stock);
    this.queues.set(key, queue);
    const before = { ...stock, available: availableOf(stock, queue.waiting) };
    const isLegal = row.orderId ? this.applyToOrder(row, stock) : this.applyToShelf(row, stock);
    this.applyToQueue(row, queue, before, stock);
    const location = row.location ?? "main";
    const units = (stock.units[location] ?? 0) + (row.unitsChange ?? row.actualChange);
    stock.units[location] = units;

    const [{ actual }, available] = [stock, availableOf(stock, queue.waiting)];
    if (row.available > 0 && queue.waiting > stock.unclaimed - row.available && queue.waiting > 0)
      this.report("available too soon", `${JSON.stringify(row)} while ${queue.waiting} units are waited for`);
    const follows = actual === before.actual + row.actualChange && available === before.available + row.availableChange;
    if (!isLegal || !follows || actual !== row.actual || available !== row.available) {
      this.report("unexplained", `${JSON.stringify(row)} after ${JSON.stringify(before)}`);
    }
    if (available < 0 || available > actual || units < 0 || stock.incoming < 0)
      this.report("oversold", JSON.stringify(row));
    if (row.orderId && !row.kind.endsWith("return")) this.countInSale(row, before.unclaimed - stock.unclaimed);
  }

  compareWith({ skus, redis, orders, sales }: Books): void {
    this.checkAmended();
    for (const { shopId, sku, levels, incoming = 0, waiting = 0, ...level } of skus) {
      const units = withoutZeros(levels ? JSON.parse(levels) : { main: level.actual });
      const { unclaimed: _, ...right } = this.stock.get(`${shopId} ${sku}`) ?? emptyStock();
      const queued = this.queues.get(`${shopId} ${sku}`)?.waiting;
      this.expectSame(
        "unexplained",
        `${sku} of shop ${shopId}`,
        { ...level, incoming, waiting, units },
        { ...right, available: this.available(shopId, sku), waiting: queued, units: withoutZeros(right.units) },
      );
      const selling = Object.entries(units).reduce(
        (sum, [location, count]) => sum + (location === SET_ASIDE ? 0 : count),
        0,
      );
      this.expectSame("unexplained", `what sells of ${sku} in shop ${shopId}`, selling, level.actual);
      const { parts } = definitionAt(this.definitions, { shopId, sku, seq: Number.POSITIVE_INFINITY }) ?? {};
      const made =
        parts &&
        Math.min(...Object.entries(parts).map(([part, each]) => Math.floor(this.available(shopId, part) / each)));
      const shown = made === undefined ? level : { actual: made, available: made, held: 0 };
      this.expectSame("stores differ", `${sku} of shop ${shopId} in Redis`, redis.get(`${shopId} ${sku}`), shown);
    }

    const stored = new Map(orders.map((order) => [`${order.shopId} ${order.id}`, order]));
    for (const key of new Set([...this.orders.keys(), ...stored.keys()])) {
      const own = [...(this.orders.get(key) ?? [])];
      const lines = own.map(([sku, line]) => [
        sku,
        line.quantity,
        line.shipped,
        line.returned,
        line.cancelled,
        line.waiting,
      ]);
      const closedAs = own.some(([, line]) => line.shipped > 0) ? "shipped" : "cancelled";
      const status = own.find(([, line]) => unshipped(line) > 0)?.[1].state ?? closedAs;
      const row = stored.get(key);
      const found = row && [row.status, JSON.parse(row.lines).map(storedLine).sort()];
      this.expectSame("unexplained", `order ${key}`, found, [status, lines.sort()]);
    }

    const sold = new Map(sales.map((sale) => [`${sale.shopId} ${sale.id}`, sale.sold]));
    for (const [key, { startsAt }] of this.requests) {
      if (startsAt)
        this.expectSame(sold.has(key) ? "unexplained" : "lost", `sale ${key}`, sold.get(key), this.taken.get(key) ?? 0);
    }
  }

  private available(shopId: string, sku: string): number {
    const key = `${shopId} ${sku}`;
    return availableOf(this.stock.get(key) ?? emptyStock(), this.queues.get(key)?.waiting ?? 0);
  }

  private expectSame(rule: Violation["rule"], what: string, found: unknown, wanted: unknown): void {
    if (!isDeepStrictEqual(found, wanted))
      this.report(rule, `${what} is ${JSON.stringify(found)}, not ${JSON.stringify(wanted)}`);
  }

  /** After an amendment's last row, the order must want just what it asked for. */
  private checkAmended(): void {
    const { shopId, orderId, reference } = this.previous ?? {};
    if (!this.amendments.has(reference)) return;
    const asked = this.requests.get(`${shopId} ${reference}`)?.lines as Line[];
    const own = [...(this.orders.get(`${shopId} ${orderId}`) ?? [])].filter(([id]) => !id.includes(" IN "));
    const wanted = withoutZeros(Object.fromEntries(own.map(([sku, line]) => [sku, line.quantity - line.cancelled])));
    this.expectSame(
      "unexplained",
      `order ${orderId} after ${reference}`,
      wanted,
      Object.fromEntries(asked.map(({ sku, quantity }) => [sku, quantity])),
    );
  }

  private applyToShelf({ shopId, kind, reference, quantity, ...row }: LedgerRow, stock: Stock): boolean {
    const request = this.requests.get(`${shopId} ${reference}`) ?? {};
    const [count] = (request.changes ?? []) as { expectedActual: number }[];
    const isLegal = kind !== "set" || count?.expectedActual === stock.actual;
    const staysOnSale = kind === "move" && request.from !== SET_ASIDE && request.to !== SET_ASIDE;
    const change = staysOnSale || row.location === SET_ASIDE ? 0 : (row.unitsChange ?? row.actualChange);
    stock.actual += change;
    stock.unclaimed += change;
    stock.incoming += (INCOMING[kind] ?? 0) * quantity;
    return isLegal;
  }

  private applyToQueue(row: LedgerRow, queue: Queue, before: Stock & Level, stock: Stock): void {
    if (OF_SUPPLIERS.includes(row.kind)) queue.owed += stock.incoming - before.incoming;
    if (!row.orderId) return;
    const key = `${row.shopId} ${row.orderId}`;
    const age = this.ages.get(key) as number;
    queue.set(age, this.orders.get(key)?.get(row.sku)?.waiting ?? 0);
    queue.check(row, {
      age,
      taken: row.kind.endsWith("return") ? 0 : before.unclaimed - stock.unclaimed,
      availableBefore: before.available,
      stillWaiting: Math.max(queue.waiting - stock.unclaimed, 0),
      limit: row.waitingChange ? definitionAt(this.definitions, row)?.limit : undefined,
    });
  }

  private applyToOrder(row: LedgerRow, stock: Stock): boolean {
    const { shopId, orderId, reference, kind, quantity } = row;
    const [key, id] = [`${shopId} ${orderId}`, lineIdOf(row.sku, row.bundle)];
    if (!this.ages.has(key)) this.ages.set(key, row.seq);
    const lines = this.orders.get(key) ?? new Map<string, LineState>();
    this.orders.set(key, lines);
    const line = lines.get(id) ?? { state: "held", quantity: 0, shipped: 0, returned: 0, cancelled: 0, waiting: 0 };
    lines.set(id, line);
    const before = { ...line };
    // Pending is what open orders have yet to ship, so stock follows from the change to the line.
    const weigh = (sign: number): void => {
      stock.actual -= sign * line.shipped;
      stock.unclaimed -= sign * (line.shipped + inStock(line));
      stock.held += sign * (line.state === "held" ? inStock(line) : 0);
    };
    weigh(-1);
    // A lapsed order that is amended takes again all that it wants.
    if (kind === "reserve" && line.state === "expired")
      Object.assign(line, { state: "held", quantity: line.cancelled });
    if (kind === "reserve") line.quantity += quantity;
    if (kind === "pay") line.state = "paid";
    if (kind === "expire") line.state = "expired";
    if (kind === "cancel") line.cancelled += quantity;
    const units = kind.startsWith("un") ? -quantity : quantity;
    if (kind.endsWith("ship")) line.shipped += units;
    // How many bundles are back is not stored, since it follows from their parts.
    if (kind.endsWith("return") && !row.isBundle) line.returned += units;
    if (!row.isBundle) line.waiting += row.waitingChange ?? 0;
    weigh(1);
    const { restock, location } = this.requests.get(`${shopId} ${reference}`) ?? {};
    if (kind.endsWith("return") && restock !== false && location !== SET_ASIDE) {
      stock.actual += units;
      stock.unclaimed += units;
    }

    if (!this.waitsRightly(row, before, line)) return false;
    if (kind === "expire")
      return before.state === "held" && Number(this.requests.get(key)?.holdSeconds) < LONG_HOLD_SECONDS;
    if (kind === "reserve") return before.quantity === 0 || this.amendments.has(reference);
    const addsUp = unshipped(line) >= 0 && line.returned >= 0 && line.returned <= line.shipped;
    return (kind !== "ship" || line.state === "paid") && addsUp;
  }

  private waitsRightly(row: LedgerRow, before: LineState, line: LineState): boolean {
    const { shopId, orderId, kind, quantity } = row;
    const change = line.waiting - before.waiting;
    if (line.waiting < 0 || line.waiting > unshipped(line)) return false;
    if (kind === "cancel" || kind === "expire") return change + Math.min(before.waiting, quantity) === 0;
    if (kind === "fill" || kind === "unfill") return change === (kind === "fill" ? -quantity : quantity);
    const takes = kind === "reserve" || (kind === "pay" && before.state === "expired");
    return (
      change === 0 ||
      (change > 0 && takes && !row.bundle && this.requests.get(`${shopId} ${orderId}`)?.preorder === true)
    );
  }

  private countInSale(row: LedgerRow, units: number): void {
    const { sale = this.drops.get(`${row.shopId} ${row.sku}`), buyer } =
      this.requests.get(`${row.shopId} ${row.orderId}`) ?? {};
    if (!sale) return;
    const key = `${row.shopId} ${sale}`;
    const { quota, items, perBuyerLimit } = this.requests.get(key) ?? {};
    const ownQuota = quota ?? (items as { sku: string; quota: number }[]).find(({ sku }) => sku === row.sku)?.quota;
    for (const [who, limit] of [
      [key, Number.POSITIVE_INFINITY],
      [`${key} SKU ${row.sku}`, ownQuota],
      [`${key} ${`${buyer}`.toLowerCase()}`, perBuyerLimit],
    ] as [string, number][]) {
      const taken = (this.taken.get(who) ?? 0) + units;
      this.taken.set(who, taken);
      if (taken > limit) this.report("oversold", `${who} has ${taken} of ${limit}, at ${JSON.stringify(row)}`);
    }
  }
}
