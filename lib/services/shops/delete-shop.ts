import { setInterval } from "node:timers/promises";
import { and, eq, isNull, lt, or, type SQL } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import type { Database } from "../../db/driver/database";
import { inPieces } from "../../db/driver/in-pieces";
import { BULKY_ROWS_AT_ONCE, BULKY_TABLES } from "../../db/placement/tables";
import { SHOP_REF_FIELDS } from "../../db/queries/shops";
import { members } from "../../db/schema/accounts";
import { apiKeys } from "../../db/schema/api-keys";
import { skus } from "../../db/schema/catalogue";
import { demandCursors } from "../../db/schema/demand";
import { importAdditions, importPicks, imports } from "../../db/schema/imports";
import { invitations } from "../../db/schema/links";
import { shopLocations } from "../../db/schema/locations";
import { orders } from "../../db/schema/orders";
import { publishedEvents } from "../../db/schema/published-events";
import { repairs } from "../../db/schema/repairs";
import { checkpoints } from "../../db/schema/shards";
import { shopDirectory, shops } from "../../db/schema/shops";
import { simulationRuns } from "../../db/schema/simulations";
import { soldCursors } from "../../db/schema/sold";
import { suppliers } from "../../db/schema/suppliers";
import { webhooks } from "../../db/schema/webhooks";
import type { ShopRef } from "../../engine/types";
import type { AccountRefusal } from "../../stock/access/membership";
import type { Result } from "../../stock/results";
import type { Context } from "../context";
import { changeTeamAs, withTeamLocked } from "../team/team-lock";
import { defineWrite, NO_INPUT } from "../use-case";
import type { Seller } from "./membership";

/** Those in which a shop can have rows before it has a SKU or an order, other than keys, webhooks and the bulky. */
const OWN_TABLES = [
  repairs,
  soldCursors,
  demandCursors,
  shopLocations,
  suppliers,
  imports,
  importAdditions,
  importPicks,
];
const TABLES_AT_HOME = [members, invitations, simulationRuns, publishedEvents];

const NOT_EMPTY = { ok: false, code: "shop_not_empty" } as const;
const LOOK_EVERY_MS = 5_000;
/** By then, whoever began to make or delete a shop has finished or died. */
const CUT_SHORT_MS = { opening: 60_000, closing: 5_000 };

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
  async (context, seller: Seller): Promise<Result | AccountRefusal> => {
    const { shop } = seller;
    // First, so that nothing is begun while the shop's database is away.
    if (!(await isEmptyShop(context.dbOf(shop), shop.id))) return NOT_EMPTY;
    const begun = await changeTeamAs(context.home, seller, "owner", async (tx): Promise<Result> => {
      await tx.update(shopDirectory).set({ state: "closing", stateAtMs: Date.now() }).where(isShop(shop));
      return { ok: true };
    });
    if (!begun.ok) return begun;
    return (await finishClosing(context, shop)) ? begun : NOT_EMPTY;
  },
);

/** Servers call this once. */
export async function finishShopSteps(context: Context, stop: AbortSignal): Promise<void> {
  for await (const _ of setInterval(LOOK_EVERY_MS, undefined, { ref: false })) {
    if (stop.aborted) return;
    // A store that is away is reported elsewhere, and the next round tries again.
    await finishCutShort(context).catch(() => {});
  }
}

/** A shop that was never opened is deleted, and so is one whose owner had begun to delete it. */
export async function finishCutShort(context: Context): Promise<void> {
  const { state, stateAtMs } = shopDirectory;
  const isCutShort = or(
    ...(["opening", "closing"] as const).map((each) =>
      and(eq(state, each), lt(stateAtMs, Date.now() - CUT_SHORT_MS[each])),
    ),
  );
  const found = await context.home.select(SHOP_REF_FIELDS).from(shopDirectory).where(isCutShort);
  const finishing = found.map(async (shop) => {
    // Only while it is as it was found, since its maker may yet be about to open it.
    const [{ affectedRows }] = await context.home
      .update(shopDirectory)
      .set({ state: "closing" })
      .where(and(isShop(shop), isCutShort));
    if (affectedRows > 0) await finishClosing(context, shop);
  });
  await Promise.all(finishing);
}

/** It can be cut short anywhere, and run again. False, with the shop open again, where it has come into use. */
async function finishClosing({ home, dbOf }: Context, shop: ShopRef): Promise<boolean> {
  const db = dbOf(shop);
  if (!(await deleteOwnRows(db, shop))) {
    await home.update(shopDirectory).set({ state: "open" }).where(isShop(shop));
    return false;
  }
  for (const table of BULKY_TABLES) {
    await inPieces(BULKY_ROWS_AT_ONCE, (limit) => db.delete(table).where(eq(table.shopId, shop.id)).limit(limit));
  }
  await withTeamLocked(home, shop.id, async (tx) => {
    for (const table of TABLES_AT_HOME) await tx.delete(table).where(eq(table.shopId, shop.id));
    // Not deleted: servers tell by the counts of keys that their copy is out of date.
    await tx
      .update(apiKeys)
      .set({ revokedAtMs: Date.now() })
      .where(and(eq(apiKeys.shopId, shop.id), isNull(apiKeys.revokedAtMs)));
    await tx.delete(shopDirectory).where(isShop(shop));
    // Last, since one can be added until the shop's row is locked.
    await tx.delete(webhooks).where(eq(webhooks.shopId, shop.id));
  });
  return true;
}

function deleteOwnRows(db: Database, shop: ShopRef): Promise<boolean> {
  return db.transaction(
    async (tx) => {
      // Every flush takes this lock, so nothing is written between the check and the deletion.
      await tx.select().from(checkpoints).where(eq(checkpoints.shard, shop.shard)).for("update");
      const isThere = (await tx.$count(shops, eq(shops.id, shop.id))) > 0;
      if (isThere && !(await isEmptyShop(tx, shop.id))) return false;
      for (const table of OWN_TABLES) await tx.delete(table).where(eq(table.shopId, shop.id));
      await tx.delete(shops).where(eq(shops.id, shop.id));
      return true;
    },
    { isolationLevel: "read committed" },
  );
}

function isShop({ id }: ShopRef): SQL {
  return eq(shopDirectory.id, id);
}
