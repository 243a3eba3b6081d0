import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { GiveBarcodeDialog } from "@/components/scan/give-barcode-dialog";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { barcodeKey, lastingBarcode, readBarcode } from "@/lib/stock/codes/barcode";
import { asPrinted } from "@/lib/stock/codes/keyboard-layout";
import { keyOfMiss, type Miss, type ScanQueue } from "./use-scan-queue";

export function Misses({ queue }: { queue: Pick<ScanQueue, "misses" | "retry" | "forget"> }): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const [giving, setGiving] = useState<string>();
  const { misses, retry, forget } = queue;

  // On a long list, the seller may be far below.
  const box = useRef<HTMLDivElement>(null);
  const scans = scansIn(misses);
  const shown = useRef(scans);
  useEffect(() => {
    if (scans > shown.current) box.current?.firstElementChild?.scrollIntoView({ block: "nearest" });
    shown.current = scans;
  }, [scans]);

  function wordsOf(miss: Miss): string {
    const count = miss.times;
    if (miss.why === "refused") return count > 1 ? t("lines.repeated", { words: miss.words, count }) : miss.words;
    return t(`lines.miss.${miss.why}`, { text: asPrinted(miss.text), count });
  }

  return (
    <>
      {misses.length > 1 && (
        <p className="flex items-center justify-between gap-2 font-medium text-[13px] text-warn">
          {t("lines.missed", { count: scans })}
          <Button size="sm" variant="ghost" className="-my-1" onClick={() => forget(() => true)}>
            {t("lines.ignoreAll")}
          </Button>
        </p>
      )}
      <div ref={box} className="grid max-h-36 sm:max-h-[35dvh] gap-2 overflow-y-auto empty:hidden">
        {misses.map((miss) => {
          const key = keyOfMiss(miss);
          const isIt = (other: Miss): boolean => keyOfMiss(other) === key;
          return (
            <Notice key={key} tone={miss.why === "refused" ? "bad" : "warn"}>
              <div className="flex flex-wrap items-start gap-2">
                <p className="min-w-40 flex-1">{wordsOf(miss)}</p>
                <div className="-my-1 flex gap-2 text-ink">
                  {miss.why === "unknown" && shop.can("staff") && (
                    <Button size="sm" onClick={() => setGiving(asPrinted(miss.text))}>
                      {t("scan.give.open")}
                    </Button>
                  )}
                  {miss.why !== "unknown" && miss.why !== "refused" && (
                    <Button size="sm" onClick={() => retry(isIt)}>
                      {t("lines.countNow")}
                    </Button>
                  )}
                  <Button size="sm" onClick={() => forget(isIt)}>
                    {t(miss.why === "refused" ? "lines.ok" : "lines.ignore")}
                  </Button>
                </div>
              </div>
            </Notice>
          );
        })}
      </div>
      {giving && (
        <GiveBarcodeDialog
          barcode={giving}
          // Each lot or serial of one product is another text.
          onGiven={() => retry((miss) => miss.why === "unknown" && isSameBarcode(asPrinted(miss.text), giving))}
          onClose={() => setGiving(undefined)}
        />
      )}
    </>
  );
}

/** Beside the button that they hold up. */
export function MissesAbove({ misses }: Pick<ScanQueue, "misses">): ReactNode {
  const t = useTranslations("lines");
  return misses.length > 0 && <p className="text-[13px] text-warn">{t("dealFirst", { count: scansIn(misses) })}</p>;
}

function scansIn(misses: Miss[]): number {
  return misses.reduce((sum, { times }) => sum + times, 0);
}

function isSameBarcode(scanned: string, given: string): boolean {
  const key = barcodeKey(lastingBarcode(given));
  return readBarcode(scanned).some((reading) => reading.key === key);
}
