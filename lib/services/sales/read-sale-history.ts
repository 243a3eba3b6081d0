import { and, desc, eq } from "drizzle-orm";
import { nameSkus } from "../../db/queries/skus";
import { stepHeaders } from "../../db/schema/ledger";
import type { SaleRules } from "../../stock/records/sale";
import type { Result } from "../../stock/results";
import { OfSale, type SaleChange } from "../../stock/views/sales";
import { SCREEN_ROWS } from "../page";
import { defineRead } from "../use-case";

/** The latest changes of a sale's terms, newest first. */
export const readSaleHistory = defineRead(
  { input: OfSale, role: "viewer", mayBeLarge: true },
  async ({ dbOf }, { shop }, { saleId }): Promise<Result<{ changes: SaleChange[]; hasEarlier: boolean }>> => {
    const db = dbOf(shop);
    const rows = await db
      .select()
      .from(stepHeaders, { forceIndex: "by_subject" })
      .where(
        and(eq(stepHeaders.shopId, shop.id), eq(stepHeaders.subjectId, saleId), eq(stepHeaders.type, "sale.changed")),
      )
      .orderBy(desc(stepHeaders.seq))
      .limit(SCREEN_ROWS + 1);
    const steps = rows
      .slice(0, SCREEN_ROWS)
      .flatMap(({ atMs, actor, facts }) => (facts.sale ? { atMs, actor, ...facts.sale } : []));
    const keys = new Set(steps.flatMap(({ before, after }) => [...before.quotas, ...after.quotas].map(([key]) => key)));
    const named = await nameSkus(db, shop.id, [...keys]);
    const spelt = (rules: SaleRules): SaleRules => ({
      ...rules,
      quotas: rules.quotas.map(([key, quota]) => [named.get(key)?.code ?? key, quota]),
    });
    const changes = steps.map(({ atMs, actor, before, after, ends = false }) => ({
      at: new Date(atMs).toISOString(),
      actor,
      before: spelt(before),
      after: spelt(after),
      ends,
    }));
    return { ok: true, changes, hasEarlier: rows.length > SCREEN_ROWS };
  },
);
