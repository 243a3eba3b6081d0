import { skuKey } from "../records/sku";

/**
 * Sorts bins as they are walked: A-2 before A-10, in any letter case, and A-02 with A-2. Each number is preceded by
 * its length, so the order of "A-1" also starts that of "A-1-3", but not that of "A-10".
 */
export function binOrder(bin: string): string {
  return skuKey(bin).replace(/0*(\d+)/g, (_, digits: string) => `${digits.length}`.padStart(2, "0") + digits);
}
