type Units = Record<string, number>;
type Sale = { id: string; quotas: Units; perBuyerLimit: number; exclusive?: boolean };

const total = (numbers: number[]) => numbers.reduce((sum, each) => sum + each, 0);
const SELLING = ["main", "north"];

/** The stock rules in their plainest form, for the property test. Shares no code with the engine. */
export class StockModel {
  orders = new Map();
  private deliveries = new Map();
  private usedIds = new Map();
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
    const incoming = total([...this.deliveries.values()].map(({ left }) => left[sku] ?? 0));
    return { level: `${this.actual(sku)}/${this.available(sku)}`, incoming, ...this.units[sku] };
  }

  place(id, units, options) {
    const content = JSON.stringify([Object.entries(units).sort(), options]);
    const known = this.orders.get(id);
    if (known)
      return known.content === undefined ? "order_cancelled" : known.content === content ? "replayed" : "id_reused";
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
      for (const [sku, count] of shipped) {
        const fromMain = location === "north" ? 0 : Math.min(count, this.units[sku].main);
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
      return "ok";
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
      return this.shortage(location, { [sku]: -by }) ?? this.add(location, { [sku]: by }, 1);
    });
  }

  move(id, from, to, units) {
    return this.once(`move ${id}`, [from, to, units], () => {
      const refusal = this.shortage(from, units, SELLING.includes(to));
      return refusal ?? (this.add(from, units, -1) && this.add(to, units, 1));
    });
  }

  send(id, units, { from, to }) {
    return this.once(`delivery ${id}`, [units, from, to], () => {
      const refusal = from && this.shortage(from, units);
      if (refusal) return refusal;
      this.deliveries.set(id, { from, to, left: { ...units }, isOpen: true });
      return from ? this.add(from, units, -1) : "ok";
    });
  }

  receive(id, partId, units) {
    const delivery = this.deliveries.get(id);
    if (!delivery) return "delivery_not_found";
    return this.once(`receipt ${id} ${partId}`, [units], () => {
      const { from, to, left } = delivery;
      if (!delivery.isOpen) return "delivery_closed";
      const received = units ?? { ...left };
      if (Object.entries(received).some(([sku, count]) => !(sku in left) || (from && count > left[sku])))
        return "exceeds_delivery";
      for (const [sku, count] of Object.entries(received)) left[sku] = Math.max(left[sku] - count, 0);
      delivery.isOpen = total(Object.values(left)) > 0;
      return this.add(to, received, 1);
    });
  }

  closeDelivery(id, missing) {
    const delivery = this.deliveries.get(id);
    if (!delivery) return "delivery_not_found";
    if (!delivery.isOpen) return (delivery.missing ?? missing) === missing ? "replayed" : "delivery_closed";
    if (delivery.from && missing === "back") this.add(delivery.from, delivery.left, 1);
    Object.assign(delivery, { left: {}, isOpen: false, missing: delivery.from && missing });
    return "ok";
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
      order.status = Object.keys(order.out).length > 0 ? "shipped" : "cancelled";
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
