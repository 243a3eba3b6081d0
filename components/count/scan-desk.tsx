import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { GiveBarcodeDialog } from "@/components/scan/give-barcode-dialog";
import { ScanField } from "@/components/scan/scan-field";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { type Sheet, tallyIn } from "./sheet";
import type { Miss, Tallying } from "./use-tallying";

export function ScanDesk({ tallying, sheet }: { tallying: Tallying; sheet: Sheet }): ReactNode {
  const t = useTranslations("count");
  const tally = tallying.last && tallyIn(sheet, tallying.last.key);
  return (
    <>
      <ScanField label={t("scan")} onScan={tallying.scan} />
      <div role="status" className="flex min-h-9 items-center gap-3">
        {tally ? (
          <>
            <span className="min-w-6 text-center font-semibold text-2xl tabular-nums">{tally.text}</span>
            <span className="grid min-w-0 flex-1 text-[13px] leading-4">
              <span className="truncate font-medium">{tally.sku.name}</span>
              <span className="truncate text-muted">{[tally.sku.code, tally.sku.bin].filter(Boolean).join(" · ")}</span>
            </span>
            <Button size="sm" onClick={tallying.takeBack}>
              {t("takeBack")}
            </Button>
          </>
        ) : (
          <span className="text-[13px] text-muted">{t("scanHint")}</span>
        )}
      </div>
    </>
  );
}

/** They stay until they are dealt with, since whoever scans is not looking at the screen. */
export function Misses({ tallying: { misses, scan, forget } }: { tallying: Tallying }): ReactNode {
  const t = useTranslations();
  const [giving, setGiving] = useState<Miss>();

  function countAs(text: string, miss: Miss): void {
    forget(miss.text);
    void scan(text, miss.times);
  }

  return (
    <div className="grid max-h-[35dvh] gap-2 overflow-y-auto empty:hidden">
      {misses.map((miss) => (
        <Notice key={miss.text} tone="warn">
          <div className="flex flex-wrap items-center gap-2">
            <p className="min-w-48 flex-1">
              {t(miss.isUnknown ? "scan.unknown" : "count.unchecked", { text: miss.text })}{" "}
              {t("count.notCounted", { count: miss.times })}
            </p>
            <div className="flex gap-2">
              <Button
                size="sm"
                className="text-ink"
                onClick={() => (miss.isUnknown ? setGiving(miss) : countAs(miss.text, miss))}
              >
                {t(miss.isUnknown ? "scan.give.open" : "common.retry")}
              </Button>
              <Button size="sm" className="text-ink" onClick={() => forget(miss.text)}>
                {t("count.ignore")}
              </Button>
            </div>
          </div>
        </Notice>
      ))}
      {giving && (
        <GiveBarcodeDialog
          barcode={giving.text}
          onGiven={() => countAs(giving.text, giving)}
          onClose={() => setGiving(undefined)}
        />
      )}
    </div>
  );
}
