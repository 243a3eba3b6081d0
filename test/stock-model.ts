/** The stock rules in their plainest form, for the property test. Shares no code with the engine. */
export class StockModel {
  orders = new Map();
  private usedIds = new Map();

  constructor(
    private actual: Record<string, number>,
    private sale: { sku: string; quota: number; perBuyerLimit: number },
  ) {}

  level(sku) {
    return `${this.actual[sku]}/${this.available(sku)}`;
  }

  place(id, units, options) {
    const content = JSON.stringify([Object.entries(units).sort(), options]);
    const known = this.orders.get(id);
    if (known)
      return known.content === undefined ? "order_cancelled" : known.content === content ? "replayed" : "id_reused";
    const order = { ...options, content, status: options.paid ? "paid" : "held", left: { ...units }, out: {} };
    if (order.sale && !units[this.sale.sku]) return "invalid_request";
    return this.refusal(order) ?? (this.orders.set(id, order) && "ok");
  }

  pay(id) {
    const order = this.orders.get(id);
    if (!order) return "order_not_found";
    if (order.status === "cancelled") return "order_cancelled";
    if (order.status === "paid" || order.status === "shipped") return "replayed";
    const refusal = order.status === "expired" && this.refusal(order);
    if (refusal) return refusal;
    order.status = "paid";
    return "ok";
  }

  expire(id) {
    const order = this.orders.get(id);
    if (order?.status === "held") order.status = "expired";
  }

  cancel(id) {
    const order = this.orders.get(id) ?? { out: {} };
    if (order.status === "cancelled" || order.status === "shipped") return "replayed";
    this.orders.set(id, Object.assign(order, { left: {} }));
    return this.close(order);
  }

  cancelPart(id, partId, units) {
    return this.part(id, partId, ["cancel", units], (order) => this.take(order.left, units) ?? this.close(order));
  }

  ship(id, partId, units) {
    return this.part(id, partId, ["ship", units], (order) => {
      if (order.status === "cancelled") return "order_cancelled";
      if (order.status === "held" || order.status === "expired") return "order_not_paid";
      const shipped = units ?? { ...order.left };
      if (order.status === "shipped" || this.take(order.left, shipped)) return "exceeds_order";
      for (const [sku, count] of Object.entries(shipped)) {
        this.actual[sku] -= count;
        order.out[sku] = (order.out[sku] ?? 0) + count;
      }
      order.shippedInSale = (order.shippedInSale ?? 0) + (shipped[this.sale.sku] ?? 0);
      return this.close(order);
    });
  }

  takeBack(id, partId, units) {
    return this.part(id, partId, ["return", units], (order) => {
      if (this.take(order.out, units)) return "exceeds_order";
      for (const [sku, count] of Object.entries(units)) this.actual[sku] += count;
      return "ok";
    });
  }

  change([change], id) {
    return this.once(id, change, () => {
      const { sku, by, actual = this.actual[sku] + by, expectedActual = this.actual[sku] } = change;
      if (expectedActual !== this.actual[sku]) return "stale_count";
      if (actual < this.actual[sku] - this.available(sku)) return "below_pending";
      this.actual[sku] = actual;
      return "ok";
    });
  }

  private available(sku) {
    return this.actual[sku] - this.sum((order) => this.pending(order, sku));
  }

  private pending(order, sku) {
    return order.status === "expired" ? 0 : (order.left[sku] ?? 0);
  }

  private sum(of) {
    return [...this.orders.values()].reduce((total, order) => total + of(order), 0);
  }

  private refusal({ left, sale, buyer }) {
    if (sale) {
      const wanted = left[this.sale.sku] ?? 0;
      const bought = (order) => (order.sale ? this.pending(order, this.sale.sku) + (order.shippedInSale ?? 0) : 0);
      if (this.sum(bought) + wanted > this.sale.quota) return "sale_sold_out";
      const own = this.sum((order) => (order.buyer === buyer ? bought(order) : 0));
      if (own + wanted > this.sale.perBuyerLimit) return "buyer_limit";
    }
    if (Object.entries(left).some(([sku, count]) => count > this.available(sku))) return "insufficient_stock";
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
