import { and, eq, sql } from "drizzle-orm";
import type { Placement } from "../../db/placement/placement";
import { sales } from "../../db/schema/sales";
import type { Failures } from "../failures";
import { fieldOf } from "../protocol/keys";
import type { ShopRef } from "../types";

const SAVE_EVERY_MS = 1_000;

/** Counts the buyers that each sale turns away, without a MySQL statement for each. */
export class SaleRefusals {
  private readonly tallies = new Map<string, { shop: ShopRef; saleId: string; count: number }>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly placement: Placement,
    private readonly failures: Failures,
  ) {}

  add(shop: ShopRef, saleId: string, count = 1): void {
    const tally = this.tallies.get(fieldOf(shop.id, saleId)) ?? { shop, saleId, count: 0 };
    tally.count += count;
    this.tallies.set(fieldOf(shop.id, saleId), tally);
    this.timer ??= setTimeout(() => void this.save(), SAVE_EVERY_MS).unref();
  }

  async save(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = undefined;
    const tallies = [...this.tallies.values()];
    this.tallies.clear();
    // Side by side, so that a database that hangs keeps back only its own.
    const saving = tallies.map(({ shop, saleId, count }) =>
      this.placement
        .dbOf(shop.shard)
        .update(sales)
        .set({ refused: sql`${sales.refused} + ${count}` })
        .where(and(eq(sales.shopId, shop.id), eq(sales.id, saleId)))
        .catch((error: unknown) => {
          this.failures.add("sale_refusals", error, { shop: shop.id });
          this.add(shop, saleId, count);
        }),
    );
    await Promise.all(saving);
  }
}
