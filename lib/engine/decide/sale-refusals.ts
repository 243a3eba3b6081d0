import { and, eq, sql } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { sales } from "../../db/schema/sales";
import type { Failures } from "../failures";
import { fieldOf } from "../protocol/keys";

const SAVE_EVERY_MS = 1_000;

/** Counts the buyers that each sale turns away, without a MySQL statement for each. */
export class SaleRefusals {
  private readonly tallies = new Map<string, { shopId: number; saleId: string; count: number }>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly db: Database,
    private readonly failures: Failures,
  ) {}

  add(shopId: number, saleId: string, count = 1): void {
    const tally = this.tallies.get(fieldOf(shopId, saleId)) ?? { shopId, saleId, count: 0 };
    tally.count += count;
    this.tallies.set(fieldOf(shopId, saleId), tally);
    this.timer ??= setTimeout(() => void this.save(), SAVE_EVERY_MS).unref();
  }

  async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const tallies = [...this.tallies.values()];
    this.tallies.clear();
    for (const { shopId, saleId, count } of tallies) {
      await this.db
        .update(sales)
        .set({ refused: sql`${sales.refused} + ${count}` })
        .where(and(eq(sales.shopId, shopId), eq(sales.id, saleId)))
        .catch((error: unknown) => {
          this.failures.add("sale_refusals", error, { shop: shopId });
          this.add(shopId, saleId, count);
        });
    }
  }
}
