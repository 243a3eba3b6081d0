import { and, eq, gt } from "drizzle-orm";
import type { Database } from "../../db/driver/database";
import { resolveKey } from "../../db/queries/sku-names";
import { sales } from "../../db/schema/sales";
import type { SaleView } from "../../stock/views/sales";
import { findSaleView } from "../sales/list-sales";

/** The coming or running sale outside which the SKU cannot be ordered, if there is one. */
export async function findExclusiveSale(db: Database, shopId: number, code: string): Promise<SaleView | undefined> {
  const current = await db
    .select({ id: sales.id, terms: sales.record })
    .from(sales)
    .where(and(eq(sales.shopId, shopId), gt(sales.endsAtMs, Date.now())));
  const key = await resolveKey(db, shopId, code);
  const found = current.find(({ terms }) => terms.exclusive && terms.items.some(({ sku }) => sku === key));
  return found && findSaleView(db, shopId, found.id);
}
