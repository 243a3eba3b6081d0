import { format } from "mysql2/promise";
import { insertLedger, insertOrders, type LedgerRow, type NewOrderRow } from "../../engine/commit/rows";
import { DEFAULT_HOLD_SECONDS } from "../../stock/limits";
import { fingerprintOf } from "../../util/ids";
import type { TrialOrder } from "../types";

/**
 * The order and ledger rows that the engine would write, for the trial tables. The ledger's running balances stay 0:
 * to know them, a rival would have to lock the hot row first.
 */
export class TrialRows {
  private lastSeq = 0;

  placed(orders: TrialOrder[]): string[] {
    const atMs = Date.now();
    const ledger: LedgerRow[] = [];
    const rows = orders.map((order): NewOrderRow => {
      const seq = this.addStep(ledger, order, "reserve", atMs);
      const { shop, id, lines, buyer = null } = order;
      const content = [fingerprintOf(lines), packLines(order, false), `[${seq}]`, buyer] as const;
      return [shop, seq, id, "held", 1, ...content, null, null, atMs, atMs + DEFAULT_HOLD_SECONDS * 1000, 0];
    });
    return [...insertOrders(rows, "trial_orders"), ...insertLedger(ledger, "trial_ledger")];
  }

  cancelled(orders: TrialOrder[]): string[] {
    const atMs = Date.now();
    const ledger: LedgerRow[] = [];
    const updates = orders.map((order) =>
      format(
        `UPDATE trial_orders SET status = 'cancelled', version = 2, \`lines\` = ?, steps = CONCAT('[', seq, ',', ?, ']'),
          expires_at_ms = 0, closed_at_ms = ? WHERE shop_id = ? AND id = ?`,
        [packLines(order, true), this.addStep(ledger, order, "cancel", atMs), atMs, order.shop, order.id],
      ),
    );
    return [...updates, ...insertLedger(ledger, "trial_ledger")];
  }

  /** Gives the step's `seq`. */
  private addStep(ledger: LedgerRow[], order: TrialOrder, kind: "reserve" | "cancel", atMs: number): number {
    const stepSeq = this.lastSeq + 1;
    for (const { sku, quantity } of order.lines) {
      this.lastSeq += 1;
      const numbers = [quantity, 0, kind === "reserve" ? -quantity : quantity, 0, 0] as const;
      const cause = [null, "simulator", null, null, order.id, null] as const;
      ledger.push([order.shop, this.lastSeq, stepSeq, atMs, kind, sku, ...numbers, ...cause]);
    }
    return stepSeq;
  }
}

function packLines({ lines }: TrialOrder, cancelled: boolean): string {
  return JSON.stringify(lines.map(({ sku, quantity }) => [sku, quantity, 0, 0, cancelled ? quantity : 0]));
}
