// What each SKU's recipe and limit were at any place in the ledger, and whether the bundles' rows follow them.
import { isDeepStrictEqual } from "node:util";
import type { Books, Definition, LedgerRow } from "./books";
import type { Line, Operation } from "./history";
import type { Report } from "./violation";

type Place = Pick<LedgerRow, "shopId" | "sku" | "seq">;

export function definitionAt(definitions: Definition[], { shopId, sku, seq }: Place): Definition | undefined {
  return definitions.findLast((each) => each.shopId === shopId && each.sku === sku && each.seq < seq);
}

/** They have no id, and a late copy defines again. So each that was accepted must be there, however often. */
export function checkDefinitions(accepted: Operation[], { definitions }: Books, report: Report): void {
  const nameOf = ({ shopId, sku, parts, limit }: Omit<Definition, "seq">): string =>
    `shop ${shopId}: ${sku} as ${JSON.stringify(parts ? Object.entries(parts).sort() : limit)}`;
  const asked = accepted.flatMap((each) => {
    if (each.kind !== "define") return [];
    const { parts, preorder } = each.body as { parts?: Line[]; preorder?: Pick<Definition, "limit"> };
    const recipe = parts && Object.fromEntries(parts.map(({ sku, quantity }) => [sku, quantity]));
    return nameOf({ shopId: each.shopId, sku: each.path.replace("/skus/", ""), parts: recipe, ...preorder });
  });
  const found = definitions.map(nameOf);
  for (const name of new Set(asked)) if (!found.includes(name)) report("lost", name);
  for (const name of new Set(found)) if (!asked.includes(name)) report("never accepted", name);
}

/** An undone return's rows count no bundles. The traders undo all of a return, so they are as many as it had. */
function withUnreturnsCounted(ledger: LedgerRow[]): LedgerRow[] {
  const returned = new Map<string, LedgerRow["bundles"]>();
  return ledger.map((row) => {
    const key = `${row.shopId} ${row.reference} ${row.bundle}`;
    if (row.kind === "return") returned.set(key, row.bundles);
    return row.kind === "unreturn" ? { ...row, bundles: returned.get(key) } : row;
  });
}

/**
 * Adds a row for the bundle itself before its parts' rows. Those must be whole bundles, by the recipe of the time when
 * the order first took it. Only a return may be of a part alone.
 */
export function withBundleRows({ definitions, ...books }: Books, report: Report): LedgerRow[] {
  const ledger = withUnreturnsCounted(books.ledger);
  const stepOf = ({ shopId, step, kind, bundle }: LedgerRow): string => `${shopId} ${step} ${kind} ${bundle}`;
  const isWhole = (row: LedgerRow): boolean => Boolean(row.bundle && (row.bundles || !row.kind.endsWith("return")));
  const unitsOf = new Map<string, Record<string, number>>();
  for (const row of ledger.filter(isWhole)) {
    const units = unitsOf.get(stepOf(row)) ?? {};
    unitsOf.set(stepOf(row), { ...units, [row.sku]: (units[row.sku] ?? 0) + row.quantity });
  }

  const recipes = new Map<string, Record<string, number>>();
  return ledger.flatMap((row) => {
    const units = unitsOf.get(stepOf(row));
    if (!units) return row;
    unitsOf.delete(stepOf(row));
    const own = { ...row, sku: row.bundle as string, bundle: null, quantity: row.bundles ?? 0, isBundle: true };
    const key = `${row.shopId} ${row.orderId} ${row.bundle}`;
    const recipe = recipes.get(key) ?? definitionAt(definitions, own)?.parts ?? {};
    recipes.set(key, recipe);
    const right = Object.fromEntries(Object.entries(recipe).map(([sku, each]) => [sku, each * own.quantity]));
    if (!isDeepStrictEqual(units, right))
      report("wrong parts", `${JSON.stringify(row)} has ${JSON.stringify(units)}, not ${JSON.stringify(right)}`);
    return [own, row];
  });
}
