import type { Alert } from "../../stock/ledger";
import { fieldOf } from "../protocol/keys";
import { listOf, type Move, type PackedOrder, type SaleRecord, type Step } from "../protocol/wire";
import type { Checkpoint } from "./checkpoint";
import {
  insert,
  insertLedger,
  insertOrders,
  insertProducts,
  type LedgerRow,
  type NewOrderRow,
  type Row,
  updateOrders,
  upsertSkus,
} from "./rows";
import type { StoredSku, StoredState } from "./stored-state";

/** A step does not start from what MySQL holds. */
export class StoresDiffer extends Error {}

/** Checks the log's steps against MySQL's state one by one, and collects the rows that they come to. */
export class WriteSet {
  private readonly ledger: LedgerRow[] = [];
  private readonly products = new Map<string, [number, string, string]>();
  private readonly newOrders = new Map<string, NewOrderRow>();
  private readonly changedOrders = new Map<string, NewOrderRow>();
  private readonly operations: Row[] = [];
  private readonly sales = new Map<string, Row>();
  private readonly buyers: Row[] = [];

  /** Moves `state` and the checkpoint's counters along. */
  constructor(
    private readonly state: StoredState,
    private readonly checkpoint: Checkpoint,
  ) {}

  add(step: Step, atMs: number): void {
    // Never backwards, so that a date can be found by searching `seq`.
    this.checkpoint.lastAtMs = Math.max(this.checkpoint.lastAtMs, atMs);
    const stepSeq = this.checkpoint.lastSeq + 1;
    const moves = listOf(step.moves);
    this.checkpoint.lastSeq += Math.max(moves.length, 1);

    for (const [index, move] of moves.entries()) this.addMove(step, move, stepSeq, index);
    if (step.orderId !== undefined && step.order) this.addOrder(step, step.orderId, step.order, stepSeq);
    if (step.saleId !== undefined && step.sale) this.addSale(step, step.saleId, step.sale);
    if (step.key !== undefined) this.operations.push([Number(step.shop), step.key, step.fingerprint]);
  }

  statements(): string[] {
    const saleColumns =
      "shop_id, id, sku_key, quota, per_buyer_limit, starts_at_ms, ends_at_ms, sold, paid, version, fingerprint";
    return [
      ...insertOrders([...this.newOrders.values()]),
      ...updateOrders([...this.changedOrders.values()]),
      ...insert("operations", "shop_id, operation_key, fingerprint", this.operations),
      ...insertLedger(this.ledger),
      ...insertProducts([...this.products.values()]),
      ...upsertSkus([...this.state.skus.values()]),
      ...insert("sales", saleColumns, [...this.sales.values()], ["ends_at_ms", "sold", "paid", "version"]),
      ...insert("sale_buyers", "shop_id, sale_id, buyer, units", this.buyers, ["units = units + VALUES(units)"]),
    ];
  }

  private addMove(step: Step, move: Move, stepSeq: number, index: number): void {
    const [kind, key, quantity, actualChange, availableChange, heldChange, actual, available, held, version] = move;
    const shopId = Number(step.shop);
    const seq = stepSeq + index;
    const sku = this.state.skus.get(fieldOf(shopId, key)) ?? this.addEmptySku(shopId, key);
    const follows =
      sku.version + 1 === version &&
      sku.actual + actualChange === actual &&
      sku.available + availableChange === available &&
      sku.held + heldChange === held;
    if (!follows) throw new StoresDiffer(`SKU ${fieldOf(shopId, key)}`);

    const created = step.details?.created?.[index];
    if (created) {
      const [code, name, productId, productName] = created;
      sku.created = { code, name, productId, seq };
      this.products.set(fieldOf(shopId, productId), [shopId, productId, productName]);
    }
    if (kind === "create" || kind === "restore" || kind === "archive") sku.archived = kind === "archive";
    const alert = created ? null : alertFor(sku, available);
    sku.actual = actual;
    sku.available = available;
    sku.held = held;
    sku.version = version;
    sku.lastSeq = seq;

    this.ledger.push([
      shopId,
      seq,
      stepSeq,
      this.checkpoint.lastAtMs,
      kind,
      key,
      quantity,
      actualChange,
      availableChange,
      actual,
      available,
      alert,
      step.actor,
      step.details?.reason ?? null,
      step.details?.note ?? null,
      step.orderId ?? null,
      step.details?.reference ?? null,
    ]);
  }

  private addEmptySku(shopId: number, key: string): StoredSku {
    const numbers = { actual: 0, available: 0, held: 0, version: 0, lastSeq: 0, lowStockThreshold: 0 };
    const sku = { shopId, key, archived: false, ...numbers };
    this.state.skus.set(fieldOf(shopId, key), sku);
    return sku;
  }

  private addOrder(step: Step, id: string, packed: PackedOrder, stepSeq: number): void {
    const [status, version, expiresAtMs, fingerprint, lines, buyer, sale, checkout] = packed;
    const field = fieldOf(step.shop, id);
    const atMs = this.checkpoint.lastAtMs;
    const before = this.state.orders.get(field);
    if ((before?.version ?? 0) + 1 !== version) throw new StoresDiffer(`Order ${field}`);

    const order = before ?? { seq: stepSeq, version, status: "held", steps: [], createdAtMs: atMs, closedAtMs: 0 };
    if (order.status !== status) order.closedAtMs = status === "paid" ? 0 : atMs;
    order.status = status;
    order.version = version;
    if (Array.isArray(step.moves)) order.steps.push(stepSeq);
    this.state.orders.set(field, order);

    const rows = !before || this.newOrders.has(field) ? this.newOrders : this.changedOrders;
    rows.set(field, [
      Number(step.shop),
      order.seq,
      id,
      status,
      version,
      fingerprint,
      JSON.stringify(listOf(lines)),
      `[${order.steps}]`,
      buyer || null,
      sale || null,
      checkout || null,
      order.createdAtMs,
      expiresAtMs,
      order.closedAtMs,
    ]);
  }

  private addSale(step: Step, id: string, sale: SaleRecord): void {
    const shopId = Number(step.shop);
    const field = fieldOf(shopId, id);
    const { sku, quota, perBuyerLimit, startsAtMs, endsAtMs, sold, paid, version, fingerprint } = sale;
    const before = this.state.sales.get(field) ?? { version: 0, sold: 0 };
    const soldChange = step.soldChange ?? 0;
    if (before.version + 1 !== version || before.sold + soldChange !== sold) throw new StoresDiffer(`Sale ${field}`);

    this.state.sales.set(field, { version, sold });
    const terms = [sku, quota, perBuyerLimit || null, startsAtMs, endsAtMs];
    this.sales.set(field, [shopId, id, ...terms, sold, paid, version, fingerprint]);
    if (perBuyerLimit > 0 && soldChange !== 0) this.buyers.push([shopId, id, step.order?.[5], soldChange]);
  }
}

function alertFor(before: StoredSku, available: number): Alert | null {
  if (available === 0 && before.available > 0) return "out";
  return available <= before.lowStockThreshold && before.available > before.lowStockThreshold ? "low" : null;
}
