import { format } from "mysql2/promise";
import { insertRows } from "../../db/driver/rows";
import { trialLedger, trialOrders } from "../../db/schema/simulations";
import { unpackOrder } from "../../engine/protocol/packed";
import { orderRow } from "../../engine/records/order-rows";
import { ledgerRow, type NewLedgerRow } from "../../engine/records/sku-rows";
import { DEFAULT_HOLD_SECONDS } from "../../stock/limits";
import { type PackedLine, packLine } from "../../stock/records/order";
import { fingerprintOf } from "../../util/ids";
import type { TrialOrder } from "../types";

const STEPS = {
  pay: { from: "held", to: "paid" },
  ship: { from: "paid", to: "shipped" },
  cancel: { from: "held", to: "cancelled" },
} as const;
type StepKind = "reserve" | keyof typeof STEPS;

/**
 * The order and ledger rows that the engine would write, made by its own code for the trial tables. The ledger's running
 * balances stay 0: to know them, a rival would have to lock the hot row first.
 */
export class TrialRows {
  private lastSeq = 0;

  placed(orders: TrialOrder[]): string[] {
    const atMs = Date.now();
    const ledger: NewLedgerRow[] = [];
    const rows = orders.map((order) => {
      const seq = this.addStep(ledger, order, "reserve", atMs);
      const [lines, expiresAtMs] = [linesOf(order, "reserve"), atMs + DEFAULT_HOLD_SECONDS * 1000];
      const record = unpackOrder([
        "held",
        1,
        fingerprintOf(order.lines),
        atMs,
        expiresAtMs,
        lines,
        { buyer: order.buyer },
      ]);
      return orderRow(order.shop, seq, order.id, record, [seq]);
    });
    return [...insertRows(trialOrders, rows), ...insertRows(trialLedger, ledger)];
  }

  /** The first statements are the orders' updates, each of which matches only an order that is ready for the step. */
  stepped(orders: TrialOrder[], kind: keyof typeof STEPS): string[] {
    const atMs = Date.now();
    const ledger: NewLedgerRow[] = [];
    const { from, to } = STEPS[kind];
    const updates = orders.map((order) => {
      const shipments = kind === "ship" ? JSON.stringify([{ id: order.id, atMs, lines: order.lines }]) : null;
      return format(
        `UPDATE trial_orders SET status = ?, version = version + 1, \`lines\` = ?, steps = REPLACE(steps, ']', ?),
          shipments = ?, expires_at_ms = 0, closed_at_ms = ? WHERE shop_id = ? AND id = ? AND status = ?`,
        [
          ...[to, JSON.stringify(linesOf(order, kind)), `,${this.addStep(ledger, order, kind, atMs)}]`],
          ...[shipments, kind === "pay" ? 0 : atMs, order.shop, order.id, from],
        ],
      );
    });
    return [...updates, ...insertRows(trialLedger, ledger)];
  }

  /** Gives the step's `seq`. */
  private addStep(ledger: NewLedgerRow[], order: TrialOrder, kind: StepKind, atMs: number): number {
    const stamp = { shopId: order.shop, seq: this.lastSeq + 1, atMs };
    for (const { sku: key, quantity } of order.lines) {
      const availableChange = { reserve: -quantity, cancel: quantity, pay: 0, ship: 0 }[kind];
      const actualChange = kind === "ship" ? -quantity : 0;
      const move = { kind, key, quantity, actualChange, availableChange, actual: 0, available: 0, held: 0 };
      ledger.push(ledgerRow({ actor: "simulator", orderId: order.id }, stamp, move, ++this.lastSeq, null));
    }
    return stamp.seq;
  }
}

function linesOf({ lines }: TrialOrder, after: StepKind): PackedLine[] {
  return lines.map((line) => {
    const allIf = (kind: StepKind): number => (after === kind ? line.quantity : 0);
    return packLine({ ...line, shipped: allIf("ship"), returned: 0, cancelled: allIf("cancel") });
  });
}
