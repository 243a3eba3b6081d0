import { FileSpreadsheet, LoaderCircle } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { FileFindings, ImportSummary } from "@/lib/stock/imports";
import { IMPORT_MODES, type ImportMode } from "@/lib/stock/imports/options";
import { FileButton } from "./file-picker";
import { ReadingChoices } from "./reading-choices";
import { asMode, type Choices, problemOf, type Upload } from "./use-upload";

interface FileCardProps {
  name: string;
  upload: Upload | null;
  summary: ImportSummary | undefined;
  isBusy: boolean;
  onFile: (file: File) => void;
  /** Absent once the file cannot be read in another way. */
  onChange: ((choices: Choices) => void) | undefined;
}

/** The file, and how it is read. */
export function FileCard({ name, upload, summary, isBusy, onFile, onChange }: FileCardProps): ReactNode {
  const t = useTranslations("files");
  const { choices = {}, refusal, pending } = upload ?? {};
  const layout = upload?.layout ?? summary?.layout;
  const mode = summary?.findings.mode ?? choices.mode ?? "set";
  const problem = problemOf(refusal);
  const askEncoding = problem?.kind === "encoding" || choices.encoding !== undefined;
  const isAskedBelow = problem?.kind === "location_required" || problem?.kind === "units_to_add";
  const retry = (
    <Button size="sm" className="-my-1 text-ink" onClick={() => onChange?.(choices)}>
      {t("drop.retry")}
    </Button>
  );

  return (
    <Card>
      <div className="flex flex-wrap items-center gap-3 px-4 py-3">
        {pending ? (
          <LoaderCircle className="size-5 animate-spin text-muted" />
        ) : (
          <FileSpreadsheet className="size-5 text-muted" />
        )}
        <h2 className="wrap-anywhere min-w-32 flex-1 font-semibold">{name}</h2>
        <span role="status" className="text-muted empty:hidden">
          {pending && t("drop.reading")}
        </span>
        <FileButton label={t("drop.another")} disabled={isBusy} onFile={onFile} />
      </div>
      {refusal?.code === "unavailable" ? (
        <Notice tone="warn" className="mx-4 mb-4" action={retry}>
          {t("drop.unread")}
        </Notice>
      ) : (
        <RefusalNotice refusal={isAskedBelow ? null : (refusal ?? null)} className="mx-4 mb-4" />
      )}
      {layout && (
        <div className="flex flex-wrap items-center gap-x-3 gap-y-2 border-t px-4 py-3">
          {onChange && (
            <Segmented<ImportMode>
              label={t("mode.label")}
              value={mode}
              options={IMPORT_MODES.map((value) => ({ value, label: t(`mode.${value}`) }))}
              onChange={(value) => onChange({ ...choices, ...asMode(value) })}
            />
          )}
          <p className="text-[13px] text-muted">{t(`mode.${mode}Hint`)}</p>
        </div>
      )}
      {(layout || askEncoding) && (
        <ReadingChoices
          {...{ layout, mode, choices, askEncoding }}
          isStuck={Boolean(problem) && !isAskedBelow}
          disabled={!onChange}
          onChange={(changed) => onChange?.(changed)}
        />
      )}
      {summary && <NotRead findings={summary.findings} />}
    </Card>
  );
}

function NotRead({ findings }: { findings: FileFindings }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const listed = (names: string[]) => ({ names: format.list(names, { style: "narrow" }) });
  const { isRecalled, ignoredColumns, ignoredSheets } = findings;
  return (
    <div className="wrap-anywhere grid gap-1 px-4 pb-3 text-[13px] text-muted empty:hidden">
      {isRecalled && <p>{t("fileProblems.warning.recalled_columns")}</p>}
      {ignoredColumns.length > 0 && <p>{t("files.reading.ignoredColumns", listed(ignoredColumns))}</p>}
      {ignoredSheets.length > 0 && (
        <p className="text-warn">{t("files.reading.ignoredSheets", listed(ignoredSheets))}</p>
      )}
    </div>
  );
}
