import { and, eq, inArray, isNull, or, type SQL, sql } from "drizzle-orm";
import { z } from "zod";
import { inList } from "../../db/driver/bulk";
import type { Database } from "../../db/driver/database";
import { resolveKeys } from "../../db/queries/sku-names";
import { ensureSuppliers } from "../../db/queries/suppliers";
import { skus } from "../../db/schema/catalogue";
import { deliveries } from "../../db/schema/deliveries";
import { suppliers } from "../../db/schema/suppliers";
import { Name, wholeNumber } from "../../stock/commands";
import type { Delivery } from "../../stock/records/delivery";
import { skuKey } from "../../stock/records/sku";
import type { Refusal, Result } from "../../stock/results";
import { type ListedSupplier, MAX_DAYS_AHEAD } from "../../stock/views/reorder";
import { groupBy } from "../../util/group-by";
import { inChunks } from "../../util/in-chunks";
import { orUnavailable } from "../or-unavailable";
import { defineRead, defineWrite, NO_INPUT } from "../use-case";

export const SetLeadTime = z.strictObject({ name: Name, leadTimeDays: wholeNumber(0, MAX_DAYS_AHEAD).nullable() });

const NO_SUPPLIER: Refusal = { ok: false, code: "not_found", what: "supplier" };
/** It may have all of a large shop's SKUs. */
const DEADLINE_MS = 60_000;

function called(shopId: number, name: string): SQL | undefined {
  return and(eq(suppliers.shopId, shopId), eq(suppliers.key, skuKey(name)));
}

export const listSuppliers = defineRead(
  { input: NO_INPUT, role: "viewer" },
  async ({ dbOf }, { shop }): Promise<Result<{ suppliers: ListedSupplier[] }>> => {
    const rows = await dbOf(shop).select().from(suppliers).where(eq(suppliers.shopId, shop.id)).orderBy(suppliers.key);
    const bySuccessor = groupBy(rows, ({ successor }) => successor);
    const listed = (bySuccessor.get(null) ?? []).map(({ name, leadTimeDays }) => ({
      name,
      leadTimeDays,
      formerNames: (bySuccessor.get(name) ?? []).map((former) => former.name),
    }));
    return { ok: true, suppliers: listed };
  },
);

export const setLeadTime = defineWrite(
  { input: SetLeadTime, role: "staff" },
  (context, { shop }, { name, leadTimeDays }): Promise<Result> =>
    orUnavailable(context, async () => {
      const db = context.dbOf(shop);
      const current = (await ensureSuppliers(db, shop.id, [name])).get(name) ?? name;
      await db.update(suppliers).set({ leadTimeDays }).where(called(shop.id, current));
      return { ok: true };
    }),
);

/**
 * With `merge`, `newName` may be another supplier's. The old name goes on standing for the new, so deliveries and
 * files that have it follow. Its SKUs are changed last, and a repeat finishes that.
 */
export const renameSupplier = defineWrite(
  { input: z.strictObject({ name: Name, newName: Name, merge: z.boolean() }), role: "staff" },
  (context, { shop }, { name, newName, merge }): Promise<Result> => {
    const db = context.dbOf(shop);
    async function rename(): Promise<Result> {
      const named = await db.transaction(async (tx): Promise<Result<{ was: string; is: string }>> => {
        const rows = await tx
          .select()
          .from(suppliers)
          .where(or(called(shop.id, name), called(shop.id, newName)))
          .for("update");
        const [own, other] = [name, newName].map((each) => rows.find(({ key }) => key === skuKey(each)));
        const holder = other && other !== own ? (other.successor ?? other.name) : undefined;
        if (!own || (own.successor && own.successor !== holder)) return NO_SUPPLIER;
        if (own.successor) return { ok: true, was: own.name, is: own.successor };
        const isMerged = holder !== undefined && holder !== own.name;
        if (isMerged && !merge) return { ok: false, code: "supplier_exists", supplier: holder };

        const [is, { leadTimeDays }] = [isMerged ? holder : newName, own];
        const isOrWasOwn = or(eq(suppliers.key, own.key), eq(suppliers.successor, own.name));
        await tx
          .update(suppliers)
          .set({ successor: is })
          .where(and(eq(suppliers.shopId, shop.id), isOrWasOwn));
        const kept = isMerged ? sql`COALESCE(${suppliers.leadTimeDays}, ${leadTimeDays})` : leadTimeDays;
        await tx
          .insert(suppliers)
          .values({ shopId: shop.id, key: skuKey(is), name: is, leadTimeDays })
          .onDuplicateKeyUpdate({ set: { name: is, successor: null, leadTimeDays: kept } });
        // After a change of letter case alone, only the caller's spelling tells a repeat what is left to do.
        return { ok: true, was: own.name === is ? name : own.name, is };
      });
      if (named.ok) await setSupplierOf(db, shop.id, eq(skus.supplier, named.was), named.is);
      return named.ok ? { ok: true } : named;
    }
    return orUnavailable(context, rename, DEADLINE_MS);
  },
);

/** Its SKUs are left with none, and its closed orders keep the name. A former name just stops standing for its successor. */
export const deleteSupplier = defineWrite(
  { input: z.strictObject({ name: Name }), role: "staff" },
  (context, { shop }, { name }): Promise<Result> => {
    const db = context.dbOf(shop);
    async function remove(): Promise<Result> {
      const [own] = await db.select().from(suppliers).where(called(shop.id, name));
      if (!own) return { ok: true };
      const isOrWasOwn = and(
        eq(suppliers.shopId, shop.id),
        or(eq(suppliers.key, own.key), eq(suppliers.successor, own.name)),
      );
      if (!own.successor) {
        const keys = new Set((await db.select().from(suppliers).where(isOrWasOwn)).map(({ key }) => key));
        const awaitedFrom = await db
          .selectDistinct({ name: sql<string | null>`JSON_VALUE(${deliveries.record}, '$.supplier')` })
          .from(deliveries, { forceIndex: "by_status" })
          .where(and(eq(deliveries.shopId, shop.id), eq(deliveries.status, "open")));
        if (awaitedFrom.some((each) => keys.has(skuKey(each.name ?? ""))))
          return { ok: false, code: "supplier_in_use", supplier: own.name };
      }
      await setSupplierOf(db, shop.id, eq(skus.supplier, own.name), own.successor);
      await db.delete(suppliers).where(isOrWasOwn);
      return { ok: true };
    }
    return orUnavailable(context, remove, DEADLINE_MS);
  },
);

/** Makes a purchase order's supplier if it is new, and gives it to those of its SKUs that have none. */
export async function adoptSupplier(db: Database, shopId: number, { supplier, lines }: Delivery): Promise<Result> {
  if (!supplier) return { ok: true };
  const name = (await ensureSuppliers(db, shopId, [supplier])).get(supplier) ?? supplier;
  const codes = lines.map(({ sku }) => sku);
  const keys = codes.map(await resolveKeys(db, shopId, codes));
  await setSupplierOf(db, shopId, and(inList(skus.key, keys), isNull(skus.supplier)), name);
  return { ok: true };
}

/** By their keys and a few at a time, since orders wait for the rows that it locks. */
async function setSupplierOf(
  db: Database,
  shopId: number,
  which: SQL | undefined,
  supplier: string | null,
): Promise<void> {
  const matching = and(eq(skus.shopId, shopId), which);
  const found = await db.select({ key: skus.key }).from(skus).where(matching).orderBy(skus.key);
  for (const some of inChunks(
    found.map(({ key }) => key),
    200,
  )) {
    await db
      .update(skus)
      .set({ supplier })
      .where(and(matching, inArray(skus.key, some)));
  }
}
