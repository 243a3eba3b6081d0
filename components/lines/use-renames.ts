import { useEffect, useEffectEvent } from "react";
import { fetchRead } from "@/components/data/use-read";
import { useShop } from "@/components/shell/shop";
import type { LineSku, Sheet, Tally } from "./use-sheet";

/**
 * A sheet may be kept for days, while a SKU is renamed and its old code even passes to another. So its lines take the
 * codes that their SKUs have now: as the screen opens, and from the SKUs that are given to the function.
 */
export function useRenames<Line extends Tally>(sheet: Pick<Sheet<Line>, "current" | "put">): (skus: LineSku[]) => void {
  const shop = useShop();

  function follow(skus: LineSku[]): void {
    const codes = new Map(skus.map(({ key, code }) => [key, code]));
    const renamed = sheet.current().tallies.flatMap((line) => {
      const code = codes.get(line.sku.key) ?? line.sku.code;
      return code === line.sku.code ? [] : { ...line, sku: { ...line.sku, code } };
    });
    if (renamed.length > 0) sheet.put(renamed);
  }

  const followLatest = useEffectEvent(follow);
  const check = useEffectEvent(async (): Promise<void> => {
    const keys = sheet.current().tallies.map(({ sku }) => sku.key);
    if (keys.length === 0) return;
    const read = await fetchRead(shop.id, "aisle-skus", { keys });
    if (read.ok) followLatest(read.skus);
  });
  useEffect(() => void check(), []);
  return follow;
}
