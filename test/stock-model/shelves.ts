export type Units = Record<string, number>;

export const total = (numbers: number[]) => numbers.reduce((sum, each) => sum + each, 0);
const SELLING = ["main", "north"];

/** The half of the model that knows no orders: codes, locations, counts and deliveries. */
export abstract class Shelves {
  /** The codes that are bundles now. */
  protected recipes: Record<string, Units> = {};
  /** By SKU, and then by location. */
  protected units: Record<string, Units>;
  /** By what it was and its id: what an undo would reverse. */
  protected done = new Map();
  /** Each SKU's code, and the SKU that each other code finds. */
  protected codes: Record<string, string> = {};
  protected aliases: Record<string, string> = {};
  /** How many fills there have been. A mend takes back only those that came after what it mends. */
  protected clock = 0;
  private deliveries = new Map();
  private usedIds = new Map();

  constructor(stock: Units) {
    this.units = Object.fromEntries(
      Object.entries(stock).map(([sku, main]) => [sku, { main, north: 0, "set-aside": 0 }]),
    );
  }

  protected abstract available(sku): number;
  /** Frees these units for a mend, all or none, and says whether it could. */
  protected abstract reclaim(units: Units, since: number): boolean;

  rename(sku, code) {
    if ((this.aliases[code] ?? sku) !== sku) return "sku_exists";
    if (this.codes[sku] === code) return "replayed";
    [this.codes[sku], this.aliases[code]] = [code, sku];
    return "ok";
  }

  undo(what, id) {
    return this.reverse(`${what} ${id}`, ({ from, to, units, at }) => {
      // A preview names whichever shortage is the worse.
      const refusal =
        this.bundleAmong(units) ??
        (to && !SELLING.includes(from) ? this.mendShortage(to, units, at) : to && this.shortage(to, units, true));
      if (refusal) return [refusal, "below_pending", "location_short"];
      if (to) this.add(to, units, -1);
      return from ? this.add(from, units, 1) : "ok";
    });
  }

  change([change], id) {
    return this.once(id, change, () => {
      const { sku, location = "main" } = change;
      if (this.recipes[sku]) return "sku_is_bundle";
      const here = this.units[sku][location];
      const { by = change.actual - here, expectedActual = here } = change;
      if (!("by" in change) && !change.location && here !== this.actual(sku)) return "location_required";
      if (expectedActual !== here) return "stale_count";
      // Where `main` has it all, too few there are simply too few.
      if (location === "main" && here === this.actual(sku) && -by > here) return "below_pending";
      const refusal = this.shortage(location, { [sku]: -by });
      if (!refusal && by !== 0)
        this.remember(`change ${id}`, { [by > 0 ? "to" : "from"]: location, units: { [sku]: Math.abs(by) } });
      return refusal ?? this.add(location, { [sku]: by }, 1);
    });
  }

  move(id, from, to, units) {
    return this.once(`move ${id}`, [from, to, units], () => {
      const refusal = this.bundleAmong(units) ?? this.shortage(from, units, SELLING.includes(to));
      if (!refusal) this.remember(`move ${id}`, { from, to, units });
      return refusal ?? (this.add(from, units, -1) && this.add(to, units, 1));
    });
  }

  send(id, units, { from, to }) {
    return this.once(`delivery ${id}`, [units, from, to], () => {
      const refusal = this.bundleAmong(units) ?? (from && this.shortage(from, units));
      if (refusal) return refusal;
      this.deliveries.set(id, { from, to, ordered: units, receipts: {}, receivedAt: {}, isOpen: true });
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

  protected incoming(sku, counts = (_delivery) => true) {
    return total([...this.deliveries.values()].filter(counts).map((delivery) => this.awaited(delivery)[sku] ?? 0));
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
    if (exceeds) return [this.shortage(to, fewer), "exceeds_delivery"];
    const refusal = this.mendShortage(to, fewer, delivery.receivedAt[receiptId]);
    if (refusal) return refusal;
    delivery.receivedAt[receiptId] ??= this.clock;
    const awaits = delivery.isOpen || total(Object.values(left)) === 0;
    receipts[receiptId] = { ...receipts[receiptId], ...units };
    delivery.isOpen = awaits && total(Object.values(this.awaited(delivery, true))) > 0;
    return this.add(to, fewer, -1);
  }

  protected remember(name, step) {
    this.done.set(name, { ...step, at: this.clock });
  }

  protected reverse(name, apply) {
    const step = this.done.get(name);
    if (!step) return "not_found";
    if (step.isUndone) return "replayed";
    const code = apply(step);
    step.isUndone = code === "ok";
    return code;
  }

  protected actual(sku) {
    return total(SELLING.map((location) => this.units[sku][location]));
  }

  protected add(location, units, sign) {
    for (const [sku, count] of Object.entries(units)) this.units[sku][location] += sign * count;
    return "ok";
  }

  protected bundleAmong(units) {
    if (Object.keys(units).some((sku) => this.recipes[sku])) return "sku_is_bundle";
  }

  private shortage(location, units, staysOnSale = false) {
    const lines = Object.entries(units);
    if (lines.some(([sku, count]) => count > this.units[sku][location])) return "location_short";
    const goesOffSale = SELLING.includes(location) && !staysOnSale;
    if (goesOffSale && lines.some(([sku, count]) => count > this.available(sku))) return "below_pending";
  }

  /** Ask it last: where it finds none, orders have given the units back. */
  protected mendShortage(location, units, since) {
    const refusal = this.shortage(location, units);
    return refusal === "below_pending" && this.reclaim(units, since) ? undefined : refusal;
  }

  protected once(id, content, apply) {
    const text = JSON.stringify(content);
    if (this.usedIds.has(id)) return this.usedIds.get(id) === text ? "replayed" : "id_reused";
    const code = apply();
    if (code === "ok") this.usedIds.set(id, text);
    return code;
  }
}
