import { format } from "mysql2/promise";
import { insertRows } from "../../db/rows";
import { trialLedger, trialOrders } from "../../db/schema/simulations";
import { unpackOrder } from "../../engine/protocol/packed";
import { orderRow } from "../../engine/records/order-rows";
import { type LedgerRow, ledgerRow } from "../../engine/records/sku-rows";
import { DEFAULT_HOLD_SECONDS } from "../../stock/limits";
import { type PackedLine, packLine } from "../../stock/order";
import { fingerprintOf } from "../../util/ids";
import type { TrialOrder } from "../types";

/**
 * The order and ledger rows that the engine would write, made by its own code for the trial tables. The ledger's running
 * balances stay 0: to know them, a rival would have to lock the hot row first.
 */
export class TrialRows {
  private lastSeq = 0;

  placed(orders: TrialOrder[]): string[] {
    const atMs = Date.now();
    const ledger: LedgerRow[] = [];
    const rows = orders.map((order) => {
      const seq = this.addStep(ledger, order, "reserve", atMs);
      const [lines, expiresAtMs] = [linesOf(order, false), atMs + DEFAULT_HOLD_SECONDS * 1000];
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

  cancelled(orders: TrialOrder[]): string[] {
    const atMs = Date.now();
    const ledger: LedgerRow[] = [];
    const updates = orders.map((order) =>
      format(
        `UPDATE trial_orders SET status = 'cancelled', version = 2, \`lines\` = ?, steps = CONCAT('[', seq, ',', ?, ']'),
          expires_at_ms = 0, closed_at_ms = ? WHERE shop_id = ? AND id = ?`,
        [JSON.stringify(linesOf(order, true)), this.addStep(ledger, order, "cancel", atMs), atMs, order.shop, order.id],
      ),
    );
    return [...updates, ...insertRows(trialLedger, ledger)];
  }

  /** Gives the step's `seq`. */
  private addStep(ledger: LedgerRow[], order: TrialOrder, kind: "reserve" | "cancel", atMs: number): number {
    const stamp = { shopId: order.shop, seq: this.lastSeq + 1, atMs };
    for (const { sku: key, quantity } of order.lines) {
      const availableChange = kind === "reserve" ? -quantity : quantity;
      const move = { kind, key, quantity, actualChange: 0, availableChange, actual: 0, available: 0, held: 0 };
      ledger.push(ledgerRow({ actor: "simulator", orderId: order.id }, stamp, move, ++this.lastSeq, null));
    }
    return stamp.seq;
  }
}

function linesOf({ lines }: TrialOrder, isCancelled: boolean): PackedLine[] {
  return lines.map((line) =>
    packLine({ ...line, shipped: 0, returned: 0, cancelled: isCancelled ? line.quantity : 0 }),
  );
}
