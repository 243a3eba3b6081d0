// SQL for what a row of `ledger` means in money. One from before worth was kept is valued as it was reported then.
import { TRANSFER_KINDS } from "../../../stock/records/ledger";
import type { FigureName } from "../../../stock/views/movements";

const TRANSFERS = TRANSFER_KINDS.map((kind) => `'${kind}'`).join();

export const TRANSIT_CHANGE = `IF(ledger.kind IN (${TRANSFERS}), COALESCE(ledger.incoming_change, 0), 0)`;

/** What it added to the units owned. The two rows of a move cancel out, so neither counts. */
export const OWNED_CHANGE = `IF(ledger.kind = 'move', 0, COALESCE(ledger.units_change, ledger.actual_change) + ${TRANSIT_CHANGE})`;

export const IS_OLD = `(ledger.owned IS NULL AND ${OWNED_CHANGE} <> 0)`;
/** The first tests only pass over an order's rows quickly. */
export const IS_VALUED = `(ledger.owned IS NOT NULL
  OR (ledger.actual_change <> 0 OR ledger.units_change <> 0 OR ledger.incoming_change <> 0) AND ${OWNED_CHANGE} <> 0)`;

const OLD_COSTS = `FROM cost_changes old FORCE INDEX (by_sku)
  WHERE old.shop_id = ledger.shop_id AND old.sku_key = ledger.sku_key AND old.owned IS NULL`;
const OLD_COST = `(SELECT old.unit_cost ${OLD_COSTS} AND old.at_ms <= ledger.at_ms ORDER BY old.id DESC LIMIT 1)`;
/** Null unless it is an old receipt's row that moved the unit cost. */
export const OLD_RECEIPT_EFFECT = `IF(ledger.kind = 'receive' AND ledger.owned IS NULL,
  (SELECT SUM(old.received) ${OLD_COSTS} AND old.after_seq = ledger.seq), NULL)`;

export const ROW_VALUE = `IF(${IS_OLD}, ${OWNED_CHANGE} * ${OLD_COST} + COALESCE(${OLD_RECEIPT_EFFECT}, 0), ledger.value)`;
export const ROW_UNIT_COST = `IF(${IS_OLD}, ${OLD_COST}, ledger.unit_cost)`;

/** The figure that it counts in. A mend counts, negatively, in that of the row which it mends. */
export const ROW_FIGURE = `CASE WHEN ledger.kind IN ('ship', 'unship') THEN 'sold'
  WHEN ledger.kind IN ('return', 'unreturn') THEN 'returned'
  WHEN ledger.kind IN ('receive', 'correct') OR ledger.reason = 'received' THEN 'received'
  WHEN (${OWNED_CHANGE} < 0) <> (ledger.kind = 'undo') THEN 'lost'
  WHEN ledger.reason = 'return' THEN 'returned' ELSE 'found' END`;

export const LOSS_REASON = "COALESCE(ledger.reason, 'correction')";

/** What a row of `cost_changes` counts for in each figure that it can count in. */
export const COST_CHANGE_IN: Partial<Record<FigureName, string>> = {
  sold: "-sold",
  returned: "returned",
  revalued: "revalued - COALESCE(sold, 0) - COALESCE(returned, 0)",
};
