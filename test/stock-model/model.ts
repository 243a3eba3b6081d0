import { Shelves, total, type Units } from "./shelves";

type Sale = { id: string; quotas: Units; perBuyerLimit: number; exclusive?: boolean };

const positive = (units: Units): Units => Object.fromEntries(Object.entries(units).filter(([, count]) => count > 0));
const addTo = (units: Units, name: string, count: number) =>
  Object.assign(units, { [name]: (units[name] ?? 0) + count });
/** Undefined if none applies. The rules do not say which of several is told. */
const anyOf = (refusals: object) => {
  const codes = Object.keys(refusals).filter((code) => refusals[code]);
  return codes.length > 0 ? codes : undefined;
};

/** "A in BOX" names a part of an order's bundle. */
export function parseLine(name: string): { sku: string; bundle?: string } {
  const [sku, bundle] = name.split(" in ");
  return { sku, bundle };
}

/** Lines without bundles, added up as the shelves see them. */
function bySku(lines: Units): Units {
  return Object.entries(lines).reduce((units, [name, count]) => addTo(units, parseLine(name).sku, count), {});
}

function withParts(lines: Units, recipes: Record<string, Units>): Units {
  const parts = {};
  for (const [name, count] of Object.entries(lines)) {
    if (!recipes[name]) addTo(parts, name, count);
    for (const [sku, each] of Object.entries(recipes[name] ?? {})) addTo(parts, `${sku} in ${name}`, count * each);
  }
  return parts;
}

/**
 * `left`, `shipped` and `waiting` are by the codes that were ordered, and `out` is what can still come back, with parts
 * in place of bundles. `recipes` has null for a code that was ordered as a plain SKU.
 */
const newOrder = () => ({ left: {}, shipped: {}, waiting: {}, out: {}, recipes: {}, fills: [] });

/**
 * The stock rules in their plainest form, for the property test. Shares no code with the engine. Each write gives its
 * outcome, or a list of the refusals that it has earned.
 */
export class StockModel extends Shelves {
  /** Oldest first. */
  orders = new Map();
  /** The rarer things that have happened. */
  readonly reached = new Set<string>();
  private limits: Record<string, number | "incoming" | null> = {};

  constructor(
    stock: Units,
    private sales: Sale[],
  ) {
    super(stock);
  }

  stock(sku) {
    return {
      code: this.codes[sku] ?? sku,
      level: `${this.actual(sku)}/${this.available(sku)}`,
      incoming: this.incoming(sku),
      waiting: this.waiting(sku),
      earmarked: this.earmarked(sku),
      ...this.units[sku],
    };
  }

  /** What each order's lines that are not all cancelled have come to. */
  describeOrders() {
    const lineOf = ({ left, shipped, waiting, out, recipes }, sku) => {
      const returned = (name, each = 1) => (shipped[sku] ?? 0) * each - (out[name] ?? 0);
      const parts = Object.entries<number>(recipes[sku] ?? {}).map(([part, each]) => [
        part,
        [each, returned(`${part} in ${sku}`, each)],
      ]);
      const back = recipes[sku] ? Object.fromEntries(parts) : returned(sku);
      return { left: left[sku] ?? 0, shipped: shipped[sku] ?? 0, waiting: waiting[sku] ?? 0, back };
    };
    const describe = (order) => {
      const wanted = Object.keys(order.recipes).filter((sku) => order.left[sku] || order.shipped[sku]);
      return { status: order.status, ...Object.fromEntries(wanted.map((sku) => [sku, lineOf(order, sku)])) };
    };
    return Object.fromEntries([...this.orders].map(([id, order]) => [id, describe(order)]));
  }

  bundle(code, parts) {
    const sorted = (recipe) => JSON.stringify(Object.entries(recipe ?? {}).sort());
    if (sorted(parts) === sorted(this.recipes[code])) return "replayed";
    const refusal =
      parts &&
      anyOf({
        invalid_request: parts[code] || (this.limits[code] ?? null) !== null,
        sku_not_found: Object.keys(parts).some((sku) => !this.units[sku]),
        sku_is_bundle: this.bundleAmong(parts),
        sku_is_part: Object.values(this.recipes).some((recipe) => recipe?.[code]),
        sku_has_stock: total(Object.values(this.units[code])) + this.incoming(code) + this.waiting(code),
      });
    if (refusal) return refusal;
    this.recipes[code] = parts;
    return "ok";
  }

  takePreorders(sku, limit) {
    if ((this.limits[sku] ?? null) === limit) return "replayed";
    if (this.recipes[sku]) return "invalid_request";
    this.limits[sku] = limit;
    return "ok";
  }

  place(id, typed: Units, options) {
    const content = JSON.stringify([Object.entries(typed).sort(), options]);
    const units = {};
    for (const [code, count] of Object.entries(typed)) addTo(units, this.aliases[code] ?? code, count);
    const known = this.orders.get(id);
    if (known)
      return known.content === undefined ? "order_cancelled" : known.content === content ? "replayed" : "id_reused";
    if (Object.keys(units).some((sku) => !this.units[sku])) return "sku_not_found";
    const order = { ...newOrder(), ...options, content, status: options.paid ? "paid" : "held" };
    const named = this.sales.find((sale) => sale.id === order.sale);
    if (named && !Object.keys(named.quotas).some((sku) => units[sku])) return "invalid_request";
    return this.hold(order, units, () => options.preorder) ?? (this.orders.set(id, order) && "ok");
  }

  amend(id, partId, units, { preorder } = { preorder: false }) {
    return this.part(id, partId, ["amend", units, Boolean(preorder)], (order) => {
      if (order.status === "cancelled") return "order_cancelled";
      if (order.status === "shipped") return "order_closed";
      const skus = Object.keys(this.units);
      const left = Object.fromEntries(skus.map((sku) => [sku, (units[sku] ?? 0) - (order.shipped[sku] ?? 0)]));
      if (Object.values(left).some((count) => count < 0)) return "exceeds_order";
      const refusal = this.hold(
        order,
        positive(left),
        (sku) => preorder || (order.status === "expired" && sku in order.waiting),
      );
      return refusal ?? this.close(Object.assign(order, { status: order.status === "paid" ? "paid" : "held" }));
    });
  }

  pay(id) {
    const order = this.orders.get(id);
    if (!order) return "order_not_found";
    if (order.status === "cancelled") return "order_cancelled";
    if (order.status === "paid" || order.status === "shipped") return "replayed";
    if (order.status === "expired") {
      const refusal = this.hold(order, positive(order.left), (sku) => sku in order.waiting);
      if (refusal) return refusal;
      if (this.waits(order)) this.reached.add("a late payment waits");
    }
    order.status = "paid";
    return "ok";
  }

  expire(id) {
    const order = this.orders.get(id);
    if (order?.status !== "held") return;
    if (this.waits(order)) this.reached.add("a waiting order expires");
    for (const sku in order.waiting) order.waiting[sku] = 0;
    Object.assign(order, { status: "expired", fills: [] });
  }

  cancel(id) {
    const order = this.orders.get(id) ?? newOrder();
    if (order.status === "cancelled" || order.status === "shipped") return "replayed";
    this.orders.set(id, order);
    return this.drop(order, { ...order.left });
  }

  cancelPart(id, partId, units) {
    return this.part(id, partId, ["cancel", units], (order) => this.drop(order, units));
  }

  ship(id, partId, units, { location }) {
    return this.part(id, partId, ["ship", units, location], (order) => {
      if (order.status === "cancelled") return "order_cancelled";
      if (order.status === "held" || order.status === "expired") return "order_not_paid";
      const named = positive(units ?? order.left);
      const shipped = this.asOrdered(order, named);
      if (!shipped) return ["invalid_request", "exceeds_order"];
      const exceeds = (most) => Object.entries(shipped).some(([sku, count]) => count > most(sku));
      const parts = withParts(shipped, order.recipes);
      if (order.status === "shipped" || exceeds((sku) => order.left[sku] ?? 0)) return "exceeds_order";
      const waits = () => exceeds((sku) => order.left[sku] - (order.waiting[sku] ?? 0));
      // A shipment does not wait for the worker to give out what has come.
      if (waits()) this.fill();
      if (waits()) return "order_waiting";
      const leaving = Object.entries(bySku(parts));
      if (location && leaving.some(([sku, count]) => count > this.units[sku][location])) return "location_short";
      const from = { main: {}, north: {} };
      for (const [sku, count] of leaving) {
        from.main[sku] = location === "north" ? 0 : Math.min(count, this.units[sku].main);
        from.north[sku] = count - from.main[sku];
      }
      this.remember(`shipment ${id} ${partId}`, { shipped, parts, from });
      this.countShipped(order, { shipped, parts, from }, 1);
      this.noteBundles("ships", order, named);
      if (this.waits(order)) this.reached.add("a waiting order ships what is there");
      return this.close(order);
    });
  }

  takeBack(id, partId, units, { location = "main", restock = true }) {
    return this.part(id, partId, ["return", units, restock && location], (order) => {
      const parts = withParts(units, order.recipes);
      const refusal = anyOf({
        exceeds_order: !this.has(order.out, parts),
        sku_is_bundle: restock && this.bundleAmong(bySku(parts)),
      });
      if (refusal) return refusal;
      for (const name in parts) order.out[name] -= parts[name];
      this.remember(`return ${id} ${partId}`, { units, parts, location: restock && location });
      this.noteBundles("comes back", order, units);
      return restock ? this.add(location, bySku(parts), 1) : "ok";
    });
  }

  undoShipment(id, partId) {
    const order = this.orders.get(id);
    if (!order) return "order_not_found";
    return this.reverse(`shipment ${id} ${partId}`, (shipment) => {
      const refusal = anyOf({
        shipment_returned: !this.has(order.out, shipment.parts),
        sku_is_bundle: this.bundleAmong(bySku(shipment.parts)),
      });
      if (refusal) return refusal;
      this.countShipped(order, shipment, -1);
      this.noteBundles("is unshipped", order, shipment.shipped);
      order.status = "paid";
      return "ok";
    });
  }

  undoReturn(id, partId) {
    const order = this.orders.get(id);
    if (!order) return "order_not_found";
    return this.reverse(`return ${id} ${partId}`, ({ units, parts, location, at }) => {
      const refusal = location && this.mendShortage(location, bySku(parts), at);
      if (refusal) return [refusal, this.bundleAmong(bySku(parts))];
      for (const name in parts) order.out[name] += parts[name];
      this.noteBundles("is unreturned", order, units);
      return location ? this.add(location, bySku(parts), -1) : "ok";
    });
  }

  fill() {
    this.clock += 1;
    for (const sku in this.units) {
      let come = this.earmarked(sku);
      for (const order of this.orders.values()) {
        const units = Math.min(come, order.waiting[sku] ?? 0);
        if (units === 0) continue;
        come -= units;
        order.waiting[sku] -= units;
        order.fills.push({ sku, units, at: this.clock });
        this.reached.add(order.waiting[sku] > 0 ? "a line is filled in part" : "a line is filled");
        if (come === 0 && this.waiting(sku) > order.waiting[sku]) this.reached.add("a later order waits on");
      }
    }
  }

  protected available(sku) {
    return this.unclaimed(sku) - this.earmarked(sku);
  }

  protected reclaim(units: Units, since) {
    const plan = [];
    for (const [sku, count] of Object.entries(units)) {
      let short = count - this.unclaimed(sku);
      for (const order of [...this.orders.values()].reverse()) {
        const fills = order.fills.filter((fill) => fill.sku === sku && fill.at > since);
        const loose = this.pending(order, sku) - (order.waiting[sku] ?? 0);
        const units = Math.min(short, total(fills.map((fill) => fill.units)), loose);
        if (units <= 0) continue;
        plan.push({ order, sku, units });
        short -= units;
      }
      if (short > 0) return false;
    }
    for (const { order, sku, units } of plan) {
      order.waiting[sku] += units;
      order.fills.push({ sku, units: -units, at: this.clock });
    }
    this.reached.add(plan.length > 0 ? "a mend has an order wait again" : "a mend takes earmarked units");
    return true;
  }

  /** The units on sale that no order has been given. */
  private unclaimed(sku) {
    return this.actual(sku) - this.sum((order) => this.inStock(order)[sku] ?? 0);
  }

  private earmarked(sku) {
    return Math.min(this.unclaimed(sku), this.waiting(sku));
  }

  private waiting(sku) {
    return this.sum((order) => order.waiting[sku] ?? 0);
  }

  private waits(order) {
    return total(Object.values(order.waiting)) > 0;
  }

  private room(sku) {
    const limit = this.limits[sku] === "incoming" ? this.incoming(sku, ({ from }) => !from) : (this.limits[sku] ?? 0);
    return Math.max(limit - this.waiting(sku) + this.earmarked(sku), 0);
  }

  /** With its waiting units, and of a bundle in bundles. */
  private pending(order, sku) {
    return order.status === "expired" ? 0 : (order.left[sku] ?? 0);
  }

  private inStock(order): Units {
    const lines = Object.keys(order.left).map((sku) => [sku, this.pending(order, sku) - (order.waiting[sku] ?? 0)]);
    return bySku(withParts(Object.fromEntries(lines), order.recipes));
  }

  private sum(of) {
    return total([...this.orders.values()].map(of));
  }

  /** Makes `left` all that the order has yet to ship, or says why it cannot be. */
  private hold(order, left: Units, mayWait: (sku: string) => boolean) {
    const skus = Object.keys(this.units);
    const changes = Object.fromEntries(skus.map((sku) => [sku, (left[sku] ?? 0) - this.pending(order, sku)]));
    const added = Object.keys(positive(changes));
    const recipes = { ...order.recipes };
    for (const sku of added) if (!order.left[sku] && !order.shipped[sku]) recipes[sku] = this.recipes[sku] ?? null;

    const waiting = { ...order.waiting };
    for (const sku in waiting) waiting[sku] = Math.max(waiting[sku] + Math.min(changes[sku], 0), 0);
    const [before, after] = [this.inStock(order), this.inStock({ left, waiting, recipes })];
    let isShort = false;
    for (const sku of skus) {
      const short = Math.max((after[sku] ?? 0) - (before[sku] ?? 0) - this.available(sku), 0);
      const canWait = left[sku] > 0 && !recipes[sku] && mayWait(sku);
      // Those that it stops waiting for are not new to the queue, and a bundle's units never wait.
      isShort ||= short > (canWait ? Math.min(this.room(sku), Math.max(changes[sku], 0)) : 0);
      if (canWait) waiting[sku] = (waiting[sku] ?? 0) + short;
    }

    const isWayRound = (bundle) =>
      this.sales.some(
        ({ exclusive, quotas }) =>
          exclusive && !quotas[bundle] && Object.keys(recipes[bundle] ?? {}).some((sku) => quotas[sku]),
      );
    const refusal = this.saleRefusal(order, changes) ?? (isShort && "insufficient_stock");
    const refusals = anyOf({
      ...(refusal && { [refusal]: true }),
      // Where an allowance would have to be looked up, an order that is short of stock is told only that.
      ...(refusal === "buyer_limit" && { insufficient_stock: isShort }),
      sku_in_sale: added.some(isWayRound),
      // A code stays what it was to the order, a bundle or a plain SKU.
      invalid_request: added.some(
        (sku) => left[sku] > (order.left[sku] ?? 0) && order.recipes[sku] && !this.recipes[sku],
      ),
      sku_is_bundle: added.some((sku) => order.recipes[sku] === null && this.recipes[sku]),
    });
    if (refusals) return refusals;
    for (const sku of added) {
      if (recipes[sku] && order.left[sku] && recipes[sku] !== this.recipes[sku])
        this.reached.add("a bundle is held by its old recipe");
      if (order.recipes[sku] && recipes[sku] !== order.recipes[sku]) this.reached.add("an order takes a new recipe");
      if (this.sales.some(({ exclusive, quotas }) => exclusive && quotas[sku])) {
        if (recipes[sku]) this.reached.add("a drop sells a bundle");
        if (waiting[sku]) this.reached.add("a drop sells a pre-order");
      }
      if (waiting[sku] && this.limits[sku] === "incoming") this.reached.add("an order waits for what suppliers owe");
    }
    Object.assign(order, { left, waiting, recipes });
  }

  private saleRefusal(order, changes) {
    const joins = (each, sale) => sale.exclusive || each.sale === sale.id;
    const sales = this.sales.filter((sale) => joins(order, sale));
    const bought = (each, sale, sku) => (joins(each, sale) ? this.pending(each, sku) + (each.shipped[sku] ?? 0) : 0);
    for (const sale of sales) {
      const isOver = ([sku, quota]) =>
        changes[sku] > 0 && this.sum((each) => bought(each, sale, sku)) + changes[sku] > quota;
      if (Object.entries(sale.quotas).some(isOver)) return "sale_sold_out";
    }
    for (const sale of sales) {
      const skus = Object.keys(sale.quotas);
      const own = this.sum((each) =>
        each.buyer === order.buyer ? total(skus.map((sku) => bought(each, sale, sku))) : 0,
      );
      if (own + total(skus.map((sku) => changes[sku] ?? 0)) > sale.perBuyerLimit) return "buyer_limit";
    }
  }

  private drop(order, units: Units) {
    if (!this.has(order.left, units)) return "exceeds_order";
    for (const [sku, count] of Object.entries(units)) {
      order.left[sku] -= count;
      if (!order.waiting[sku]) continue;
      order.waiting[sku] = Math.max(order.waiting[sku] - count, 0);
      if (order.left[sku] > 0) this.reached.add("a cancellation drops waiting units first");
    }
    this.noteBundles("is cancelled", order, positive(units));
    return this.close(order);
  }

  /** A shipment's lines, with parts put together again. Undefined unless they come to whole bundles. */
  private asOrdered(order, named: Units): Units | undefined {
    const lines = {};
    for (const [name, count] of Object.entries(named)) {
      const { sku, bundle } = parseLine(name);
      const recipe = order.recipes[bundle] ?? {};
      const wholes = bundle ? count / recipe[sku] : count;
      const fits = Object.keys(recipe).every((part) => named[`${part} in ${bundle}`] === wholes * recipe[part]);
      if (!Number.isInteger(wholes) || !fits) return undefined;
      lines[bundle ?? sku] = wholes;
    }
    return lines;
  }

  private countShipped(order, { shipped, parts, from }, sign) {
    for (const sku in shipped) {
      addTo(order.left, sku, -sign * shipped[sku]);
      addTo(order.shipped, sku, sign * shipped[sku]);
    }
    for (const name in parts) addTo(order.out, name, sign * parts[name]);
    for (const location in from) this.add(location, from[location], -sign);
  }

  private noteBundles(what, order, named: Units) {
    for (const name in named) {
      if (parseLine(name).bundle) this.reached.add(`a part ${what}`);
      if (!order.recipes[name]) continue;
      this.reached.add(`a bundle ${what}`);
      if (order.recipes[name] !== this.recipes[name]) this.reached.add(`a bundle ${what} by its old recipe`);
    }
  }

  private has(units: Units, wanted: Units) {
    return Object.entries(wanted).every(([name, count]) => count <= (units[name] ?? 0));
  }

  private close(order) {
    if (Object.values(order.left).every((count) => count === 0)) {
      order.status = total(Object.values(order.shipped)) > 0 ? "shipped" : "cancelled";
    }
    return "ok";
  }

  private part(id, partId, content, apply) {
    const order = this.orders.get(id);
    return order ? this.once(`${id}/${partId}`, content, () => apply(order)) : "order_not_found";
  }
}
