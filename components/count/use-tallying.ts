import { useState } from "react";
import { useKept } from "@/components/data/use-kept";
import { signalScan } from "@/components/scan/signal";
import { useScanLookup } from "@/components/scan/use-scan-lookup";
import { barcodeKey } from "@/lib/stock/barcode";
import { skuKey } from "@/lib/stock/sku";
import { type AisleSku, type BinRange, isInRange } from "@/lib/stock/views/aisle";
import { withUnits } from "./sheet";
import type { Counting } from "./use-sheet";

/** Scans of one text that have not been counted. */
export interface Miss {
  text: string;
  times: number;
  /** False where the server could not be asked. */
  isUnknown: boolean;
}

export interface Tallying {
  scan: (text: string, times?: number) => Promise<void>;
  /** The SKU that was scanned last, until that is taken back. */
  last: AisleSku | undefined;
  takeBack: () => void;
  misses: Miss[];
  forget: (text: string) => void;
}

/** Each scan is one unit. A SKU that is on the page needs no server, so a dead spot in the aisle stops nothing. */
export function useTallying(counting: Counting, location: string, range: BinRange, listed: AisleSku[]): Tallying {
  const lookUp = useScanLookup<AisleSku>("aisle-scan", { location });
  const [last, setLast] = useState<AisleSku>();
  // Kept as the counts are, or a reload would lose these units without a word.
  const [misses = [], keep, kept] = useKept<Miss[]>(`count-misses:${location}`, "localStorage");
  const setMisses = (change: (earlier: Miss[]) => Miss[]): void => keep(change(kept() ?? []));

  function findOnPage(text: string): AisleSku | undefined {
    const known = [...listed, ...counting.sheet.tallies.map(({ sku }) => sku)].map(counting.now);
    const [key, barcode] = [skuKey(text), barcodeKey(text)];
    return known.find((sku) => sku.key === key) ?? known.find((sku) => sku.barcodes.map(barcodeKey).includes(barcode));
  }

  async function scan(text: string, times = 1): Promise<void> {
    const onPage = findOnPage(text);
    const found = onPage ? ({ ok: true, sku: onPage } as const) : await lookUp(text);
    if (found.ok) {
      const { sku } = found;
      const first = { sku, doubt: isInRange(sku.bin, range) ? undefined : ("stray" as const) };
      if (!counting.update((sheet) => withUnits(sheet, first, times)).sent) {
        setLast(sku);
        return signalScan(true);
      }
    }
    signalScan(false);
    setLast(undefined);
    const isUnknown = !found.ok && found.code === "sku_not_found";
    setMisses((earlier) => [
      { text, times: times + (earlier.find((miss) => miss.text === text)?.times ?? 0), isUnknown },
      ...earlier.filter((miss) => miss.text !== text),
    ]);
  }

  return {
    scan,
    last,
    takeBack() {
      if (last) counting.update((sheet) => withUnits(sheet, { sku: last }, -1));
      setLast(undefined);
    },
    misses,
    forget: (text) => setMisses((earlier) => earlier.filter((miss) => miss.text !== text)),
  };
}
