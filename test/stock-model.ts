type Units = Record<string, number>;
type Sale = { id: string; quotas: Units; perBuyerLimit: number; exclusive?: boolean };

const total = (numbers: number[]) => numbers.reduce((sum, each) => sum + each, 0);
const SELLING = ["main", "north"];

/** The stock rules in their plainest form, for the property test. Shares no code with the engine. */
export class StockModel {
  orders = new Map();
  private deliveries = new Map();
  private usedIds = new Map();
  /** By what it was and its id: what an undo would reverse. */
  private done = new Map();
  /** Each SKU's code, and the SKU that each other code finds. */
  private codes: Record<string, string> = {};
  private aliases: Record<string, string> = {};
  /** By SKU, and then by location. */
  private units: Record<string, Units>;

  constructor(
    stock: Units,
    private sales: Sale[],
  ) {
    this.units = Object.fromEntries(
      Object.entries(stock).map(([sku, main]) => [sku, { main, north: 0, "set-aside": 0 }]),
    );
  }

  stock(sku) {
    const incoming = total([...this.deliveries.values()].map((delivery) => this.awaited(delivery)[sku] ?? 0));
    return {
      code: this.codes[sku] ?? sku,
      level: `${this.actual(sku)}/${this.available(sku)}`,
      incoming,
      ...this.units[sku],
    };
  }

  rename(sku, code) {
    if ((this.aliases[code] ?? sku) !== sku) return "sku_exists";
    if (this.codes[sku] === code) return "replayed";
    [this.codes[sku], this.aliases[code]] = [code, sku];
    return "ok";
  }

  place(id, typed, options) {
    const content = JSON.stringify([Object.entries(typed).sort(), options]);
    const units = {};
    for (const [code, count] of Object.entries(typed)) {
      const sku = this.aliases[code] ?? code;
      units[sku] = (units[sku] ?? 0) + count;
    }
    const known = this.orders.get(id);
    if (known)
      return known.content === undefined ? "order_cancelled" : known.content === content ? "replayed" : "id_reused";
    if (Object.keys(units).some((sku) => !this.units[sku])) return "sku_not_found";
    const order = {
      ...options,
      content,
      status: options.paid ? "paid" : "held",
      left: { ...units },
      out: {},
      shipped: {},
    };
    const named = this.sales.find((sale) => sale.id === order.sale);
    if (named && !Object.keys(named.quotas).some((sku) => units[sku])) return "invalid_request";
    return this.refusal(order, units) ?? (this.orders.set(id, order) && "ok");
  }

  amend(id, partId, units) {
    return this.part(id, partId, ["amend", units], (order) => {
      if (order.status === "cancelled") return "order_cancelled";
      if (order.status === "shipped") return "order_closed";
      const skus = Object.keys(this.units);
      const left = Object.fromEntries(skus.map((sku) => [sku, (units[sku] ?? 0) - (order.shipped[sku] ?? 0)]));
      if (Object.values(left).some((count) => count < 0)) return "exceeds_order";
      const refusal = this.refusal(
        order,
        Object.fromEntries(skus.map((sku) => [sku, left[sku] - this.pending(order, sku)])),
      );
      return refusal ?? this.close(Object.assign(order, { left, status: order.status === "paid" ? "paid" : "held" }));
    });
  }

  pay(id) {
    const order = this.orders.get(id);
    if (!order) return "order_not_found";
    if (order.status === "cancelled") return "order_cancelled";
    if (order.status === "paid" || order.status === "shipped") return "replayed";
    const refusal = order.status === "expired" && this.refusal(order, order.left);
    if (refusal) return refusal;
    order.status = "paid";
    return "ok";
  }

  expire(id) {
    const order = this.orders.get(id);
    if (order?.status === "held") order.status = "expired";
  }

  cancel(id) {
    const order = this.orders.get(id) ?? { out: {}, shipped: {} };
    if (order.status === "cancelled" || order.status === "shipped") return "replayed";
    this.orders.set(id, Object.assign(order, { left: {} }));
    return this.close(order);
  }

  cancelPart(id, partId, units) {
    return this.part(id, partId, ["cancel", units], (order) => this.take(order.left, units) ?? this.close(order));
  }

  ship(id, partId, units, { location }) {
    return this.part(id, partId, ["ship", units, location], (order) => {
      if (order.status === "cancelled") return "order_cancelled";
      if (order.status === "held" || order.status === "expired") return "order_not_paid";
      const shipped = Object.entries(units ?? order.left).filter(([, count]) => count > 0);
      if (order.status === "shipped" || shipped.some(([sku, count]) => count > (order.left[sku] ?? 0)))
        return "exceeds_order";
      if (location && shipped.some(([sku, count]) => count > this.units[sku][location])) return "location_short";
      const from = { main: {}, north: {} };
      this.done.set(`shipment ${id} ${partId}`, { units: Object.fromEntries(shipped), from });
      for (const [sku, count] of shipped) {
        const fromMain = location === "north" ? 0 : Math.min(count, this.units[sku].main);
        [from.main[sku], from.north[sku]] = [fromMain, count - fromMain];
        this.units[sku].main -= fromMain;
        this.units[sku].north -= count - fromMain;
        order.left[sku] -= count;
        for (const record of [order.out, order.shipped]) record[sku] = (record[sku] ?? 0) + count;
      }
      return this.close(order);
    });
  }

  takeBack(id, partId, units, { location = "main", restock = true }) {
    return this.part(id, partId, ["return", units, restock && location], (order) => {
      if (this.take(order.out, units)) return "exceeds_order";
      for (const [sku, count] of Object.entries(units)) this.units[sku][location] += restock ? count : 0;
      this.done.set(`return ${id} ${partId}`, { units, location: restock && location });
      return "ok";
    });
  }

  undoShipment(id, partId) {
    const order = this.orders.get(id);
    if (!order) return "order_not_found";
    return this.reverse(`shipment ${id} ${partId}`, ({ units, from }) => {
      if (this.take(order.out, units)) return "shipment_returned";
      this.take(order.shipped, units);
      for (const [sku, count] of Object.entries(units)) order.left[sku] = (order.left[sku] ?? 0) + count;
      order.status = "paid";
      return this.add("main", from.main, 1) && this.add("north", from.north, 1);
    });
  }

  undoReturn(id, partId) {
    const order = this.orders.get(id);
    if (!order) return "order_not_found";
    return this.reverse(`return ${id} ${partId}`, ({ units, location }) => {
      const refusal = location && this.shortage(location, units);
      if (refusal) return refusal;
      for (const [sku, count] of Object.entries(units)) order.out[sku] += count;
      return location ? this.add(location, units, -1) : "ok";
    });
  }

  undo(what, id) {
    return this.reverse(`${what} ${id}`, ({ from, to, units }) => {
      if (to && this.shortage(to, units, SELLING.includes(from))) return "short";
      if (to) this.add(to, units, -1);
      return from ? this.add(from, units, 1) : "ok";
    });
  }

  change([change], id) {
    return this.once(id, change, () => {
      const { sku, location = "main" } = change;
      const here = this.units[sku][location];
      const { by = change.actual - here, expectedActual = here } = change;
      if (!("by" in change) && !change.location && here !== this.actual(sku)) return "location_required";
      if (expectedActual !== here) return "stale_count";
      // Where `main` has it all, too few there are simply too few.
      if (location === "main" && here === this.actual(sku) && -by > here) return "below_pending";
      const refusal = this.shortage(location, { [sku]: -by });
      if (!refusal && by !== 0)
        this.done.set(`change ${id}`, { [by > 0 ? "to" : "from"]: location, units: { [sku]: Math.abs(by) } });
      return refusal ?? this.add(location, { [sku]: by }, 1);
    });
  }

  move(id, from, to, units) {
    return this.once(`move ${id}`, [from, to, units], () => {
      const refusal = this.shortage(from, units, SELLING.includes(to));
      if (!refusal) this.done.set(`move ${id}`, { from, to, units });
      return refusal ?? (this.add(from, units, -1) && this.add(to, units, 1));
    });
  }

  send(id, units, { from, to }) {
    return this.once(`delivery ${id}`, [units, from, to], () => {
      const refusal = from && this.shortage(from, units);
      if (refusal) return refusal;
      this.deliveries.set(id, { from, to, ordered: units, receipts: {}, isOpen: true });
      return from ? this.add(from, units, -1) : "ok";
    });
  }

  receive(id, partId, units) {
    const delivery = this.deliveries.get(id);
    if (!delivery) return "delivery_not_found";
    return this.once(`receipt ${id} ${partId}`, [units], () => {
      if (!delivery.isOpen) return "delivery_closed";
      return this.book(delivery, partId, units ?? this.awaited(delivery));
    });
  }

  correct(id, receiptId, partId, units) {
    const delivery = this.deliveries.get(id);
    if (!delivery) return "delivery_not_found";
    if (!delivery.receipts[receiptId]) return "not_found";
    return this.once(`correction ${id} ${receiptId} ${partId}`, units, () =>
      delivery.missing ? "delivery_closed" : this.book(delivery, receiptId, units),
    );
  }

  amendDelivery(id, partId, units) {
    const delivery = this.deliveries.get(id);
    if (!delivery) return "delivery_not_found";
    return this.once(`amendment ${id} ${partId}`, units, () => {
      if (delivery.from) return "invalid_request";
      const isBelow = ([sku, count]) => (units[sku] ?? 0) < Math.min(count, this.received(delivery, sku));
      if (Object.entries(delivery.ordered).some(isBelow)) return "below_received";
      Object.assign(delivery, { ordered: units, isOpen: true });
      delivery.isOpen = total(Object.values(this.awaited(delivery))) > 0;
      return "ok";
    });
  }

  closeDelivery(id, missing) {
    const delivery = this.deliveries.get(id);
    if (!delivery) return "delivery_not_found";
    if (!delivery.isOpen) return (delivery.missing ?? missing) === missing ? "replayed" : "delivery_closed";
    if (delivery.from && missing === "back") this.add(delivery.from, this.awaited(delivery), 1);
    Object.assign(delivery, { isOpen: false, missing: delivery.from && missing });
    return "ok";
  }

  private received({ receipts }, sku) {
    return total(Object.values(receipts).map((units) => units[sku] ?? 0));
  }

  private awaited(delivery, isOpen = delivery.isOpen) {
    const left = ([sku, count]) => [sku, isOpen ? Math.max(count - this.received(delivery, sku), 0) : 0];
    return Object.fromEntries(Object.entries(delivery.ordered).map(left));
  }

  /** Makes a receipt have these units of their SKUs. */
  private book(delivery, receiptId, units) {
    const { from, to, ordered, receipts } = delivery;
    const left = this.awaited(delivery, true);
    const fewer = Object.fromEntries(
      Object.entries(units).map(([sku, count]) => [sku, (receipts[receiptId]?.[sku] ?? 0) - count]),
    );
    const exceeds = Object.keys(units).some((sku) => !(sku in ordered) || (from && -fewer[sku] > left[sku]));
    const refusal = this.shortage(to, fewer) ?? (exceeds && "exceeds_delivery");
    if (refusal) return refusal;
    const awaits = delivery.isOpen || total(Object.values(left)) === 0;
    receipts[receiptId] = { ...receipts[receiptId], ...units };
    delivery.isOpen = awaits && total(Object.values(this.awaited(delivery, true))) > 0;
    return this.add(to, fewer, -1);
  }

  private reverse(name, apply) {
    const step = this.done.get(name);
    if (!step) return "not_found";
    if (step.isUndone) return "replayed";
    const code = apply(step);
    step.isUndone = code === "ok";
    return code;
  }

  private actual(sku) {
    return total(SELLING.map((location) => this.units[sku][location]));
  }

  private available(sku) {
    return this.actual(sku) - this.sum((order) => this.pending(order, sku));
  }

  private pending(order, sku) {
    return order.status === "expired" ? 0 : (order.left[sku] ?? 0);
  }

  private sum(of) {
    return total([...this.orders.values()].map(of));
  }

  private add(location, units, sign) {
    for (const [sku, count] of Object.entries(units)) this.units[sku][location] += sign * count;
    return "ok";
  }

  private shortage(location, units, staysOnSale = false) {
    const lines = Object.entries(units);
    if (lines.some(([sku, count]) => count > this.units[sku][location])) return "location_short";
    const goesOffSale = SELLING.includes(location) && !staysOnSale;
    if (goesOffSale && lines.some(([sku, count]) => count > this.available(sku))) return "below_pending";
  }

  /** Why the order cannot change what it holds by so much. */
  private refusal(order, changes) {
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
    if (Object.entries(changes).some(([sku, count]) => count > this.available(sku))) return "insufficient_stock";
  }

  private take(from, units) {
    if (Object.entries(units).some(([sku, count]) => count > (from[sku] ?? 0))) return "exceeds_order";
    for (const [sku, count] of Object.entries(units)) from[sku] = (from[sku] ?? 0) - count;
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

  private once(id, content, apply) {
    const text = JSON.stringify(content);
    if (this.usedIds.has(id)) return this.usedIds.get(id) === text ? "replayed" : "id_reused";
    const code = apply();
    if (code === "ok") this.usedIds.set(id, text);
    return code;
  }
}
