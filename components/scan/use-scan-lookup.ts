import { useRef } from "react";
import { type ReadParams, readUrl } from "@/components/data/urls";
import { fetchRead } from "@/components/data/use-read";
import { useShop } from "@/components/shell/shop";
import type { Result } from "@/lib/stock/results";
import type { ScannedSku } from "@/lib/stock/views/catalogue";

/**
 * Finds the SKU of a barcode or a code; an unknown one is `sku_not_found`. Answers come in the order of the scans.
 * Another data route may give more about the SKU.
 */
export function useScanLookup<Sku = ScannedSku>(
  route = "scanned",
  params: ReadParams = {},
): (text: string) => Promise<Result<{ sku: Sku }>> {
  const shop = useShop();
  const last = useRef<Promise<unknown>>(Promise.resolve());
  return (text) => {
    const answer = fetchRead<{ sku: Sku }>(readUrl(shop.id, route, { ...params, text }));
    const inTurn = last.current.then(() => answer);
    last.current = inTurn;
    return inTurn;
  };
}
