/** `quantity` of the SKU go into one bundle. */
export interface Part {
  sku: string;
  quantity: number;
}

/** The same, as both stores keep it. */
export type StoredPart = [skuKey: string, quantity: number];

/** How many bundles the parts make, and the key of the first part that allows no more. */
export function bundlesMade(
  parts: StoredPart[],
  availableOf: (key: string) => number | undefined,
): { available: number; limitedBy: string } {
  const counts = parts.map(([key, quantity]) => Math.floor((availableOf(key) ?? 0) / quantity));
  const available = Math.min(...counts);
  return { available, limitedBy: parts[counts.indexOf(available)]?.[0] ?? "" };
}
