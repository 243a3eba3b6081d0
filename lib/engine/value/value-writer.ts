// Money's part of a flush. Only a return or a mend reads anything more than the SKU's row.
import { format } from "mysql2/promise";
import { both, IdsByShop, NOTHING_TO_READ, type Read, readByIds } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { costChanges, restatements } from "../../db/schema/catalogue";
import { book } from "../../stock/numbers/worth";
import { TRANSFER_KINDS } from "../../stock/records/ledger";
import type { CostCause } from "../../stock/views/movements";
import { fieldOf } from "../protocol/keys";
import type { Move } from "../protocol/log";
import type { NewLedgerRow, SkuStockRow } from "../records/sku-rows";
import { enterBooking, skuBalance } from "./balances";
import { looksBack, Origins } from "./origins";
import { CLOCKS_DIFFER_MS } from "./set-costs";

/** As `OWNED_CHANGE` has it of the ledger row. */
function ownedChangeOf({ kind, level, actualChange, incoming }: Move): number {
  if (kind === "move") return 0;
  return (level?.change ?? actualChange) + (incoming && TRANSFER_KINDS.includes(kind) ? incoming.change : 0);
}

export function changesValue(move: Move): boolean {
  return move.lots !== undefined || ownedChangeOf(move) !== 0;
}

export class ValueWriter {
  private lookBack?: { origins: Origins; keys: IdsByShop; lastSeqs: Map<string, number> };
  private readonly firstCosts: (typeof costChanges.$inferInsert)[] = [];
  private readonly provisional: (typeof restatements.$inferInsert)[] = [];
  private readonly redatings: string[] = [];

  /** Is told of each move that changes units or value, before `stored`. */
  expect(shop: string, orderId: string | undefined, { key, kind, mends }: Move): void {
    if (!looksBack(kind)) return;
    this.lookBack ??= { origins: new Origins(), keys: new IdsByShop(), lastSeqs: new Map() };
    this.lookBack.origins.expect({ shopId: Number(shop), skuKey: key, kind, orderId, mends });
    this.lookBack.keys.add(shop, key);
  }

  /** To be read after the SKUs' rows are locked. */
  stored(): Read<unknown> {
    if (!this.lookBack) return NOTHING_TO_READ;
    const { origins, keys, lastSeqs } = this.lookBack;
    const lastChanges = readByIds(
      keys,
      "sku_key",
      (match) => `SELECT shop_id, cause, sku_key, MAX(after_seq) FROM cost_changes FORCE INDEX (by_sku)
        WHERE ${match} GROUP BY shop_id, sku_key, cause`,
      ([shop, cause, key, seq]) => lastSeqs.set(fieldOf(`${shop}`, `${cause}:${key}`), Number(seq)),
    );
    return both(origins.stored(), lastChanges);
  }

  /** Is given every move, while `sku` is still as before it. Values the ledger's row and the SKU's. */
  add(sku: SkuStockRow, move: Move, row: NewLedgerRow): void {
    if (!changesValue(move)) {
      this.lookBack?.origins.add({ ...row, change: 0, value: null });
      return;
    }
    const { shopId, skuKey, seq, atMs, kind, quantity, orderId, mends, actor } = row;
    const origins = this.lookBack?.origins ?? NO_ORIGINS;
    const own = { shopId, skuKey, seq, kind, quantity, orderId, mends, change: ownedChangeOf(move), lots: move.lots };
    const booking = book(skuBalance(sku), origins.movementOf(own, this.lastSeqOf(sku, "person")));
    this.lookBack?.origins.add({ ...own, value: booking.value });
    const { worth, unitCost } = enterBooking(row, booking);
    row.lots = move.lots;

    if (sku.worth === null && worth !== null) {
      const { owned } = booking.after;
      this.firstCosts.push({ shopId, skuKey, atMs, actor, cause: "receipt", afterSeq: seq, owned, worth, unitCost });
    }
    const origin = this.lookBack?.origins.firstOf(own);
    if (kind === "correct" || (origin && origin.seq <= this.lastSeqOf(sku, "restated")))
      this.provisional.push({ shopId, skuKey });
    if (sku.costedAtMs !== null && sku.costedAtMs > atMs) this.redate(sku, atMs);
    sku.worth = worth;
    sku.unitCost = unitCost;
  }

  statements(): string[] {
    return [
      ...this.redatings,
      ...insertRows(costChanges, this.firstCosts),
      ...insertRows(restatements, this.provisional, { replacing: ["skuKey"] }),
    ];
  }

  private lastSeqOf({ shopId, key }: SkuStockRow, cause: CostCause): number {
    return this.lookBack?.lastSeqs.get(fieldOf(shopId, `${cause}:${key}`)) ?? 0;
  }

  /** A cost that was set while the step waited for its flush comes before it, so it must not be dated after it. */
  private redate(sku: SkuStockRow, atMs: number): void {
    const update = "UPDATE cost_changes SET at_ms = ? WHERE shop_id = ? AND sku_key = ? AND at_ms BETWEEN ? AND ?";
    this.redatings.push(format(update, [atMs, sku.shopId, sku.key, atMs, atMs + CLOCKS_DIFFER_MS]));
    sku.costedAtMs = atMs;
  }
}

const NO_ORIGINS = new Origins();
