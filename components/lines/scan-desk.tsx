import clsx from "clsx";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ScanField } from "@/components/scan/scan-field";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { MAX_LINES } from "@/lib/stock/limits";
import { Misses } from "./misses";
import type { LineEntry } from "./use-entry";
import type { Tally } from "./use-sheet";

interface ScanDeskProps<Line extends Tally> {
  entry: LineEntry<Line>;
  label?: string;
  /** Until something is scanned. */
  hint?: string;
  /** Beneath the name of what was scanned last. By default its code. */
  describe?: (line: Line) => string;
  /** Beside the field. */
  children?: ReactNode;
}

/** The field to scan into, what was scanned last, and all that has not been counted. */
export function ScanDesk<Line extends Tally>({
  entry,
  label,
  hint,
  describe,
  children,
}: ScanDeskProps<Line>): ReactNode {
  const t = useTranslations("lines");
  const { last, lastBundles } = entry;
  return (
    <div className="grid grid-cols-1 gap-2">
      <div className={clsx("grid grid-cols-1 items-start gap-3", children && "sm:grid-cols-2")}>
        <ScanField ref={entry.field} label={label} onScan={entry.scan} />
        {children}
      </div>
      <div role="status" className="flex min-h-9 items-center gap-3">
        {last ? (
          <>
            <span className="min-w-6 text-center font-semibold text-2xl tabular-nums">
              {lastBundles ? `+${lastBundles.text}` : last.text}
            </span>
            <span className="grid min-w-0 flex-1 text-[13px] leading-4">
              <span className="truncate font-medium">{(lastBundles ?? last).sku.name}</span>
              <span className="truncate text-muted">
                {lastBundles ? t("byParts", { code: lastBundles.sku.code }) : (describe?.(last) ?? last.sku.code)}
              </span>
            </span>
            <Button size="sm" onClick={entry.undo}>
              {t("undoScan")}
            </Button>
          </>
        ) : (
          <span className="text-[13px] text-muted">{entry.busy ? t("lookingUp") : (hint ?? t("hint"))}</span>
        )}
      </div>
      <Misses queue={entry} />
      <ListNotice entry={entry} />
    </div>
  );
}

function ListNotice<Line extends Tally>({ entry }: { entry: LineEntry<Line> }): ReactNode {
  const t = useTranslations("lines");
  const { report, undo, last } = entry;
  if (!report) return null;
  const actions = (
    <div className="-my-1 flex gap-2 text-ink">
      {undo && !last && "count" in report && (
        <Button size="sm" onClick={undo}>
          {t("undo")}
        </Button>
      )}
      <Button size="sm" onClick={entry.dismissReport}>
        {t("ok")}
      </Button>
    </div>
  );
  if ("refusal" in report)
    return (
      <Notice tone="bad" action={actions}>
        {report.refusal}
      </Notice>
    );
  const { count, skipped } = report;
  return (
    <Notice tone={skipped.length > 0 ? "warn" : "good"} action={actions}>
      {t("listed", { count, skipped: skipped.length })}
      {skipped.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do.
        <ul tabIndex={0} className="mt-1 max-h-40 overflow-y-auto">
          {skipped.slice(0, MAX_LINES).map((each) => (
            <li key={each.row}>{t("skipped", each)}</li>
          ))}
        </ul>
      )}
    </Notice>
  );
}
