import { and, eq, isNull } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import type { Database } from "../../db/driver/database";
import { inPieces } from "../../db/driver/in-pieces";
import { members } from "../../db/schema/accounts";
import { apiKeys } from "../../db/schema/api-keys";
import { skus } from "../../db/schema/catalogue";
import { demandCursors } from "../../db/schema/demand";
import { deliveryDrafts } from "../../db/schema/drafts";
import { importAdditions, importChunks, importPicks, importPreviews, imports } from "../../db/schema/imports";
import { invitations } from "../../db/schema/links";
import { shopLocations } from "../../db/schema/locations";
import { orders } from "../../db/schema/orders";
import { publishedEvents } from "../../db/schema/published-events";
import { repairs } from "../../db/schema/repairs";
import { checkpoints } from "../../db/schema/shards";
import { shops } from "../../db/schema/shops";
import { simulationRuns } from "../../db/schema/simulations";
import { soldCursors } from "../../db/schema/sold";
import { suppliers } from "../../db/schema/suppliers";
import { webhooks } from "../../db/schema/webhooks";
import type { AccountRefusal } from "../../stock/access/membership";
import type { Result } from "../../stock/results";
import { changeTeamAs } from "../team/team-lock";
import { defineWrite, NO_INPUT } from "../use-case";
import type { Seller } from "./membership";

/** Those in which a shop can have rows before it has a SKU or an order, other than keys, webhooks and the bulky. */
const TABLES_OF_AN_EMPTY_SHOP = [
  members,
  invitations,
  repairs,
  simulationRuns,
  soldCursors,
  demandCursors,
  shopLocations,
  suppliers,
  imports,
  importAdditions,
  importPicks,
  publishedEvents,
];

/** Its rows in these can be larger than one transaction may be. Chunks go first: expiry finds them by their preview. */
const BULKY_TABLES = [deliveryDrafts, importChunks, importPreviews];
const BULKY_ROWS_AT_ONCE = 4;

/** Whether it has never had a SKU or an order, and so has no history to lose. */
export async function isEmptyShop(db: MySql2Database, shopId: number): Promise<boolean> {
  for (const table of [skus, orders]) {
    const found = await db.select({ shopId: table.shopId }).from(table).where(eq(table.shopId, shopId)).limit(1);
    if (found.length > 0) return false;
  }
  return true;
}

export const deleteEmptyShop = defineWrite(
  { input: NO_INPUT, role: "owner" },
  async ({ db }, seller: Seller): Promise<Result | AccountRefusal> => {
    const closed = await closeShop(db, seller);
    if (!closed.ok) return closed;
    for (const table of BULKY_TABLES) {
      await inPieces(BULKY_ROWS_AT_ONCE, (limit) =>
        db.delete(table).where(eq(table.shopId, seller.shop.id)).limit(limit),
      );
    }
    return closed;
  },
);

function closeShop(db: Database, seller: Seller): Promise<Result | AccountRefusal> {
  const { shop } = seller;
  return changeTeamAs(db, seller, "owner", async (tx): Promise<Result | AccountRefusal> => {
    // Every flush takes this lock, so nothing is written between the check and the deletion.
    await tx.select().from(checkpoints).where(eq(checkpoints.shard, shop.shard)).for("update");
    if (!(await isEmptyShop(tx, shop.id))) return { ok: false, code: "shop_not_empty" };
    for (const table of TABLES_OF_AN_EMPTY_SHOP) await tx.delete(table).where(eq(table.shopId, shop.id));
    // Not deleted: servers tell by the counts of keys that their copy is out of date.
    await tx
      .update(apiKeys)
      .set({ revokedAtMs: Date.now() })
      .where(and(eq(apiKeys.shopId, shop.id), isNull(apiKeys.revokedAtMs)));
    await tx.delete(shops).where(eq(shops.id, shop.id));
    // Last, since one can be added until the shop's row is locked.
    await tx.delete(webhooks).where(eq(webhooks.shopId, shop.id));
    return { ok: true };
  });
}
