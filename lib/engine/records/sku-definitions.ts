// A SKU's parts and its terms for pre-orders are what its last step header says. `bundle_parts` is their index.
import { format, type PoolConnection } from "mysql2/promise";
import { eachRow, IdsByShop, run } from "../../db/driver/plain-mysql";
import { insertRows, selection } from "../../db/driver/rows";
import { bundleParts, skus } from "../../db/schema/catalogue";
import { type StepHeaderFacts, stepHeaders } from "../../db/schema/ledger";
import type { StoredPart } from "../../stock/records/bundle";
import type { PreorderTerms } from "../../stock/records/preorder";
import type { SkuDefinition } from "../../stock/records/sku";
import { inChunks } from "../../util/in-chunks";
import { fieldOf } from "../protocol/keys";
import type { Step } from "../protocol/log";
import type { Books } from "../recover/books";
import { type Fields, Findings, type RepairContext, recordRepair } from "../recover/findings";
import { type Stamp, stepHeaderRow } from "./kind";

const DEFINED = selection(skus, ["key", "code", "parts", "preorder"]);
const PART = selection(bundleParts, ["bundleKey", "skuKey", "quantity"]);

export function describeDefinition(sku: { parts?: StoredPart[] | null; preorder?: PreorderTerms | null }): Fields {
  return {
    parts: textOf(sku.parts),
    "pre-order limit": sku.preorder?.limit ?? null,
    "pre-order date": sku.preorder?.expectedAt ?? null,
  };
}

function textOf(parts: StoredPart[] | null | undefined): string | null {
  return parts?.map(([key, quantity]) => `${quantity} × ${key}`).join(", ") ?? null;
}

function write(shopId: number, definitions: SkuDefinition[]): string[] {
  return [...inChunks(definitions)].flatMap((some) => {
    const keys = some.map(({ key }) => key);
    const parts = some.flatMap(({ key: bundleKey, parts = [] }) =>
      parts.map(([skuKey, quantity], position) => ({ shopId, bundleKey, position, skuKey, quantity })),
    );
    return [
      ...some.map(({ key, parts, preorder }) =>
        format("UPDATE skus SET parts = ?, preorder = ? WHERE shop_id = ? AND sku_key = ?", [
          ...[parts, preorder].map((value) => (value ? JSON.stringify(value) : null)),
          shopId,
          key,
        ]),
      ),
      `DELETE FROM bundle_parts WHERE ${IdsByShop.of(shopId, keys).match("bundle_key")}`,
      ...insertRows(bundleParts, parts),
    ];
  });
}

/** A flush's statements for these steps. They follow those that write the SKUs' rows. */
export function recordDefinitions(steps: [Step, Stamp, SkuDefinition][]): string[] {
  const latest = new Map<number, Map<string, SkuDefinition>>();
  const headers = steps.map(([step, stamp, sku]) => {
    latest.set(stamp.shopId, (latest.get(stamp.shopId) ?? new Map()).set(sku.key, sku));
    // With the SKU itself last, so that whoever spells a header's lines has its code too.
    return stepHeaderRow(step, stamp, "sku.changed", "", { lines: [...(sku.parts ?? []), [sku.key, 0]], sku });
  });
  return [...insertRows(stepHeaders, headers), ...[...latest].flatMap(([shop, own]) => write(shop, [...own.values()]))];
}

/** By the part's `fieldOf`: how many bundles that are not archived it is in. */
export async function countBundles(connection: PoolConnection, shopIds: number[]): Promise<Map<string, number>> {
  const counts = new Map<string, number>();
  const select = `SELECT p.shop_id, p.sku_key, COUNT(*) FROM bundle_parts p
    STRAIGHT_JOIN skus ON skus.shop_id = p.shop_id AND skus.sku_key = p.bundle_key
    WHERE p.shop_id IN (${[...new Set(shopIds)]}) AND NOT archived GROUP BY p.shop_id, p.sku_key`;
  await eachRow(connection, select, ([shop, key, count]) => counts.set(fieldOf(`${shop}`, `${key}`), Number(count)));
  return counts;
}

/** The right definitions of the SKUs that have others. */
async function compare(connection: PoolConnection, shopId: number, findings: Findings): Promise<SkuDefinition[]> {
  const [right, indexed] = [new Map<string, SkuDefinition>(), new Map<string, StoredPart[]>()];
  const headers = `SELECT facts FROM headlines FORCE INDEX (by_subject)
    WHERE shop_id = ${shopId} AND subject_id = '' AND type = 'sku.changed' ORDER BY seq`;
  await eachRow(connection, headers, ([facts]) => {
    const { sku }: StepHeaderFacts = JSON.parse(`${facts}`);
    if (sku) right.set(sku.key, sku);
  });
  const index = `SELECT ${PART.sql} FROM bundle_parts WHERE shop_id = ${shopId} ORDER BY bundle_key, position`;
  await eachRow(connection, index, (values) => {
    const { bundleKey, skuKey, quantity } = PART.parse(values);
    indexed.set(bundleKey, [...(indexed.get(bundleKey) ?? []), [skuKey, quantity]]);
  });
  const wrong: SkuDefinition[] = [];
  const unseen = new Set([...right.keys(), ...indexed.keys()]);
  const check = (values: unknown[]): void => {
    const row = DEFINED.parse(values);
    const own = right.get(row.key) ?? { key: row.key };
    unseen.delete(row.key);
    const found = { ...describeDefinition(row), "index of parts": textOf(indexed.get(row.key)) };
    const wanted = { ...describeDefinition(own), "index of parts": textOf(own.parts) };
    if (findings.compare({ record: "sku", id: row.code }, found, wanted)) wrong.push(own);
  };
  const select = `SELECT ${DEFINED.sql} FROM skus WHERE`;
  await eachRow(connection, `${select} shop_id = ${shopId} AND (parts IS NOT NULL OR preorder IS NOT NULL)`, check);
  for (const keys of inChunks([...unseen]))
    await eachRow(connection, `${select} ${IdsByShop.of(shopId, keys).match("sku_key")}`, check);
  return wrong;
}

async function putBack({ connection, shopId }: RepairContext): Promise<Findings> {
  const findings = new Findings();
  const wrong = await compare(connection, shopId, findings);
  if (wrong.length > 0) await run(connection, write(shopId, wrong));
  return findings;
}

export async function reconcileDefinitions(repair: RepairContext): Promise<void> {
  const findings = await putBack(repair);
  if (findings.problems.length > 0) await recordRepair(repair, findings);
}

export async function auditDefinitions({ connection, shopId }: Books, findings: Findings): Promise<void> {
  if ((await compare(connection, shopId, findings)).length > 0)
    findings.onRepair(async (repair) => void (await putBack(repair)));
}
