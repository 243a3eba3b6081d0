import { and, eq, getTableColumns, sql } from "drizzle-orm";
import type { MySql2Database } from "drizzle-orm/mysql2";
import { inList } from "../../db/driver/bulk";
import { insertRows } from "../../db/driver/rows";
import { resolveKeys } from "../../db/queries/sku-names";
import type { SkuRow } from "../../db/queries/skus";
import { ensureSuppliers } from "../../db/queries/suppliers";
import { barcodes, products, skuPlaces, skus } from "../../db/schema/catalogue";
import { shopLocations } from "../../db/schema/locations";
import type { Caller } from "../../engine/types";
import { setCosts } from "../../engine/value/set-costs";
import { allBarcodes, barcodeKey, distinctBarcodes } from "../../stock/codes/barcode";
import { binOrder } from "../../stock/codes/bin";
import type { EditSkus, SkuEdit } from "../../stock/commands/catalogue";
import { MAX_BARCODES } from "../../stock/limits";
import { describeLocations, FIRST_LOCATIONS } from "../../stock/records/location";
import { invalidRequest, type LineProblem, type Result } from "../../stock/results";
import { newProductId } from "../../util/ids";
import type { Context } from "../context";
import { orUnavailable } from "../or-unavailable";
import { NO_PRODUCT } from "./read-product";

const EDITED = [
  "name",
  "lowStockThreshold",
  "barcodes",
  "cases",
  "supplier",
  "supplierCode",
  "packSize",
  "unitCost",
  "productId",
] as const;
/** Another edit took a barcode just now, or locked in another order. The next try sees what it did. */
const RACES = ["ER_DUP_ENTRY", "ER_LOCK_DEADLOCK"];
const MAX_TRIES = 4;

interface Change {
  before: SkuRow;
  after: SkuRow;
}

/** Thrown only to roll the transaction back. */
class RolledBack extends Error {
  constructor(readonly result: Result) {
    super("Rolled back");
  }
}

/** All or none, for archived SKUs too. It states values, so sending it twice changes nothing more. A trial changes nothing. */
export function editSkus(
  context: Context,
  caller: Caller,
  { skus: edits }: EditSkus,
  { isTrial = false, previewId }: { isTrial?: boolean; previewId?: string } = {},
): Promise<Result> {
  async function apply(tx: MySql2Database): Promise<void> {
    await applyEdits(tx, caller, edits, previewId);
    if (isTrial) throw new RolledBack({ ok: true });
  }
  return orUnavailable(context, async () => {
    for (let tries = 1; ; tries++) {
      try {
        // Without gap locks, which would hold up a flush of other SKUs.
        await context.dbOf(caller.shop).transaction(apply, { isolationLevel: "read committed" });
        return { ok: true };
      } catch (error) {
        if (error instanceof RolledBack) return error.result;
        const code = (error as { cause?: { code?: string } }).cause?.code ?? "";
        if (tries === MAX_TRIES || !RACES.includes(code)) throw error;
      }
    }
  });
}

async function applyEdits(
  tx: MySql2Database,
  { shop, actor }: Caller,
  edits: SkuEdit[],
  previewId?: string,
): Promise<void> {
  const keyOf = await resolveKeys(
    tx,
    shop.id,
    edits.map(({ code }) => code),
  );
  const places = await placesOf(tx, shop.id, edits, keyOf);
  const named = edits.flatMap(({ supplier }) => supplier || []);
  const suppliers = await ensureSuppliers(tx, shop.id, named);

  // Orders for these SKUs wait from here on, since the flush locks the same rows.
  const keys = edits.map(({ code }) => keyOf(code));
  const stored = new Map((await lockSkus(tx, shop.id, keys)).map((row) => [row.key, row]));
  const unknown = edits.filter(({ code }) => !stored.has(keyOf(code)));
  refuseLines(unknown.map(({ code }) => ({ sku: code, code: "sku_not_found" })));
  const changes: Change[] = [];
  for (const [index, edit] of edits.entries()) {
    const before = stored.get(keyOf(edit.code)) as SkuRow;
    const productId = await productFor(tx, before, edit);
    const change = { before, after: { ...edited(before, edit, index, suppliers), productId } };
    if (EDITED.some((field) => differs(change, field))) changes.push(change);
  }

  const relabelled = changes.filter((change) => differs(change, "barcodes") || differs(change, "cases"));
  const givenUp = await claimBarcodes(tx, shop.id, relabelled, changes);
  const recosted = changes.filter((change) => differs(change, "unitCost"));
  const statements = [
    ...insertRows(skus, [...changes.map(({ after }) => after), ...givenUp], { replacing: EDITED }),
    ...setCosts(recosted, actor, previewId),
    ...insertRows(skuPlaces, places, { replacing: ["bin", "binOrder"] }),
  ];
  for (const statement of statements) await tx.execute(sql.raw(statement));
}

/** In key order, as the flush takes them. Without their levels, which can be long and are not edited. */
function lockSkus(tx: MySql2Database, shopId: number, keys: string[]): Promise<SkuRow[]> {
  return tx
    .select({ ...getTableColumns(skus), levels: sql<null>`NULL` })
    .from(skus, { forceIndex: "PRIMARY" })
    .where(and(eq(skus.shopId, shopId), inList(skus.key, keys)))
    .orderBy(skus.key)
    .for("update");
}

function edited(row: SkuRow, edit: SkuEdit, index: number, suppliers: Map<string, string>): SkuRow {
  const { name = row.name, lowStockThreshold = row.lowStockThreshold, unitCost = row.unitCost } = edit;
  const barcodes = distinctBarcodes([...(edit.barcodes ?? row.barcodes ?? []), ...(edit.addBarcodes ?? [])]);
  const listed = [...(edit.cases ?? row.cases ?? []), ...(edit.addCases ?? [])];
  const cases = [...new Map(listed.map((each) => [barcodeKey(each.barcode), each])).values()];
  if (Math.max(barcodes.length, cases.length) > MAX_BARCODES) {
    const [field, what] = cases.length > MAX_BARCODES ? ["addCases", "cases"] : ["addBarcodes", "barcodes"];
    const message = `${row.code} may have at most ${MAX_BARCODES} ${what}`;
    throw new RolledBack(invalidRequest([{ path: ["skus", index, field], message }]));
  }
  const supplier = edit.supplier === undefined ? row.supplier : (suppliers.get(edit.supplier ?? "") ?? null);
  const { supplierCode = row.supplierCode, packSize = row.packSize } = edit;
  const supply = { supplier, supplierCode: supplierCode || null, packSize, unitCost };
  return { ...row, name, lowStockThreshold, ...supply, barcodes: orNull(barcodes), cases: orNull(cases) };
}

/** The product that a SKU leaves stays, so that it can move back. Without SKUs it is shown nowhere. */
async function productFor(tx: MySql2Database, row: SkuRow, { productId, newProduct }: SkuEdit): Promise<string> {
  if (productId === undefined && newProduct === undefined) return row.productId;
  const { shopId } = row;
  const [product] = await tx
    .select()
    .from(products)
    .where(and(eq(products.shopId, shopId), eq(products.id, productId ?? row.productId)));
  if (newProduct === undefined) {
    if (!product) throw new RolledBack(NO_PRODUCT);
    return product.id;
  }
  // As the same edit left it, if it is sent again.
  const isAlone = (await tx.$count(skus, and(eq(skus.shopId, shopId), eq(skus.productId, row.productId)))) === 1;
  if (isAlone && product?.name === newProduct) return row.productId;
  const id = newProductId();
  await tx.insert(products).values({ shopId, id, name: newProduct });
  return id;
}

function orNull<Item>(list: Item[] | undefined): Item[] | null {
  return list?.length ? list : null;
}

function differs({ before, after }: Change, field: (typeof EDITED)[number]): boolean {
  return JSON.stringify(before[field]) !== JSON.stringify(after[field]);
}

function refuseLines(lines: Extract<LineProblem, { code: "sku_not_found" | "barcode_taken" }>[]): void {
  if (lines[0]) throw new RolledBack({ ok: false, code: lines[0].code, lines });
}

async function placesOf(
  tx: MySql2Database,
  shopId: number,
  edits: SkuEdit[],
  keyOf: (code: string) => string,
): Promise<(typeof skuPlaces.$inferInsert)[]> {
  const places = edits.flatMap(({ code, bins = {} }) =>
    Object.entries(bins).map(([location, bin]) => ({
      shopId,
      skuKey: keyOf(code),
      location,
      bin: bin || null,
      binOrder: bin ? binOrder(bin) : null,
    })),
  );
  if (places.length === 0) return [];
  const [stored] = await tx.select().from(shopLocations).where(eq(shopLocations.shopId, shopId));
  const known = new Set(describeLocations(stored?.list ?? FIRST_LOCATIONS).map(({ id }) => id));
  const lost = places.find(({ location }) => !known.has(location));
  if (lost) throw new RolledBack({ ok: false, code: "location_not_found", id: lost.location });
  return places;
}

/**
 * An archived SKU gives up a barcode that another asks for, or nobody could use it again. Gives the rows of those that
 * did, with their own `changes` if they have any.
 */
async function claimBarcodes(
  tx: MySql2Database,
  shopId: number,
  relabelled: Change[],
  changes: Change[],
): Promise<SkuRow[]> {
  const keysOf = (row: SkuRow): string[] => allBarcodes(row).map(({ barcode }) => barcodeKey(barcode));
  const inShop = eq(barcodes.shopId, shopId);
  const release = async (keys: string[]): Promise<void> => {
    if (keys.length > 0) await tx.delete(barcodes).where(and(inShop, inList(barcodes.key, keys)));
  };
  await release(relabelled.flatMap(({ before }) => keysOf(before)));
  const wanted = relabelled.flatMap(({ after }) => keysOf(after));
  if (wanted.length === 0) return [];

  const taken = await tx
    .selectDistinct({ skuKey: barcodes.skuKey })
    .from(barcodes, { forceIndex: "PRIMARY" })
    .where(and(inShop, inList(barcodes.key, wanted)));
  const ownerKeys = taken.map((row) => row.skuKey);
  const owners = ownerKeys.length > 0 ? await lockSkus(tx, shopId, ownerKeys) : [];
  const holders = new Map<string, string>(
    owners.flatMap((row) => (row.archived ? [] : keysOf(row).map((key) => [key, row.code]))),
  );
  const problems: Extract<LineProblem, { code: "barcode_taken" }>[] = [];
  for (const { after } of relabelled) {
    for (const { barcode } of allBarcodes(after)) {
      const takenBy = holders.get(barcodeKey(barcode));
      if (takenBy === undefined) holders.set(barcodeKey(barcode), after.code);
      else problems.push({ sku: after.code, code: "barcode_taken", barcode, takenBy });
    }
  }
  refuseLines(problems);

  if (owners.length > 0) await release(wanted);
  const rows = relabelled.flatMap(({ after }) =>
    allBarcodes(after).map(({ barcode, units }) => ({ shopId, key: barcodeKey(barcode), skuKey: after.key, units })),
  );
  for (const statement of insertRows(barcodes, rows)) await tx.execute(sql.raw(statement));
  const [claimed, editedRows] = [new Set(wanted), new Map(changes.map(({ after }) => [after.key, after]))];
  const isKept = (barcode: string): boolean => !claimed.has(barcodeKey(barcode));
  return owners.map((owner) => ({
    ...(editedRows.get(owner.key) ?? owner),
    barcodes: orNull(owner.barcodes?.filter(isKept)),
    cases: orNull(owner.cases?.filter(({ barcode }) => isKept(barcode))),
  }));
}
