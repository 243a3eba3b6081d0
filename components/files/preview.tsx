import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { UndoDialog } from "@/components/activity/undo-dialog";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { useTimeFormat } from "@/components/ui/time";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { type ImportSummary, isFinished, openQuestionOf } from "@/lib/stock/imports";
import { importStepId } from "@/lib/stock/imports/note";
import { MAIN } from "@/lib/stock/records/location";
import { nameLine } from "@/lib/stock/views/import-messages";
import { ExportMenu } from "./export-menu";
import { PreviewRows } from "./preview-rows";
import type { Applying } from "./use-apply";

interface PreviewProps {
  summary: ImportSummary;
  applying: Applying;
  /** Previews the file as a new import. Absent where the browser no longer has the file. */
  onImportAgain: (() => void) | undefined;
}

export function Preview(props: PreviewProps): ReactNode {
  const { summary, applying, onImportAgain } = props;
  const t = useTranslations("files.refused");
  const { previewId, tally, findings, startedAtMs } = summary;
  // Questions are asked only before applying, and while the browser has the file.
  const waiting = startedAtMs === null && onImportAgain ? findings.waitingRows : 0;
  return (
    <>
      {summary.startedAtMs === null && <Cautions summary={summary} />}
      {isFinished(summary) ? <Finished {...props} /> : <ApplyBar {...props} />}
      {applying.refusal?.code !== "unavailable" && <RefusalNotice refusal={applying.refusal} />}
      {waiting > 0 && openQuestionOf(findings) !== "codes" && (
        <Notice tone="warn">{t("waiting", { count: waiting })}</Notice>
      )}
      {tally.refused > waiting && (
        <Notice tone="warn">
          <div className="flex flex-wrap items-start justify-between gap-2">
            {t("notice", { count: tally.refused - waiting })}
            <div className="text-ink sm:-my-1">
              <ExportMenu name="refused-rows" params={{ previewId }} label={t("download")} size="sm" />
            </div>
          </div>
        </Notice>
      )}
      <PreviewRows key={previewId} summary={summary} />
    </>
  );
}

/** What the seller should know before applying, and would not see in the first page of rows. */
function Cautions({
  summary: { findings, layout, sameFileAtMs, sameFileMode },
}: {
  summary: ImportSummary;
}): ReactNode {
  const t = useTranslations();
  const time = useTimeFormat();
  const { mode, isMostlyNew, restored, unitsTakenOff, unitsLeftAtMain, skusWithCellsLeftOut } = findings;
  const { nameOf } = useLocations();
  const format = useFormatter();
  const { earlierFile, droppedLines, bundles } = findings;
  const isMended = earlierFile?.answer === "skip" && !earlierFile.isAssumed;
  const again = mode === "set" && layout.columns.current.length > 0 ? "checked" : mode;
  const effect = (sameFileMode ?? mode) === mode ? again : (`now_${mode}` as const);
  return (
    <>
      {sameFileAtMs !== null && earlierFile?.answer !== "skip" && (
        <Notice tone="warn">{t(`files.apply.sameFile.${effect}`, { at: time(sameFileAtMs) })}</Notice>
      )}
      {isMended && findings.lowerRows > 0 && <Notice tone="warn">{t("fileProblems.warning.lower_rows")}</Notice>}
      {isMended && findings.repricedRows > 0 && <Notice tone="warn">{t("fileProblems.warning.repriced_rows")}</Notice>}
      {isMended && droppedLines.length > 0 && (
        <Notice tone="warn">
          {t("fileProblems.warning.dropped_lines", { names: format.list(droppedLines.map(nameLine)) })}
        </Notice>
      )}
      {findings.lookalikes > 0 && <Notice tone="warn">{t("fileProblems.warning.lookalikes")}</Notice>}
      {findings.uncountedRows > 0 && <Notice tone="warn">{t("fileProblems.warning.no_new_counts")}</Notice>}
      {isMostlyNew && <Notice tone="warn">{t("fileProblems.warning.mostly_new")}</Notice>}
      {restored > 0 && <Notice tone="warn">{t("files.findings.restored", { count: restored })}</Notice>}
      {unitsLeftAtMain > 0 && (
        <Notice tone="warn">{t("files.findings.leftAtMain", { units: unitsLeftAtMain, main: nameOf(MAIN) })}</Notice>
      )}
      {skusWithCellsLeftOut > 0 && (
        <Notice tone="warn">{t("files.findings.cellsLeftOut", { count: skusWithCellsLeftOut })}</Notice>
      )}
      {findings.isPartsUnread && <Notice tone="warn">{t("fileProblems.warning.parts_unread")}</Notice>}
      {bundles && bundles.made + bundles.changed > 0 && (
        <Notice>
          {bundles.made > 0 && <p>{t("files.findings.bundlesMade", { count: bundles.made })}</p>}
          {bundles.changed > 0 && <p>{t("files.findings.bundlesChanged", { count: bundles.changed })}</p>}
          <p>{t("files.findings.partsStay")}</p>
        </Notice>
      )}
      {bundles && bundles.counted > 0 && (
        <Notice>{t("files.findings.bundlesCounted", { count: bundles.counted })}</Notice>
      )}
      {unitsTakenOff > 0 && <Notice>{t("files.findings.takenOff", { units: unitsTakenOff })}</Notice>}
    </>
  );
}

function Finished({
  summary: { previewId, tally, startedAtMs, findings },
  applying,
  onImportAgain,
}: PreviewProps): ReactNode {
  const t = useTranslations("files.apply");
  const shop = useShop();
  const time = useTimeFormat();
  const plan = t(findings.editedSkus > 0 ? "planWithDetails" : "plan", tally);
  const isEarlier = applying.startedId !== previewId;
  const [isUndoing, setUndoing] = useState(false);
  return (
    <Notice tone={isEarlier ? "info" : "good"}>
      <div className="flex flex-wrap items-start justify-between gap-2">
        {isEarlier ? t("already", { plan, at: time(startedAtMs ?? 0) }) : t("done", { plan })}
        <div className="flex flex-wrap gap-2 text-ink sm:-my-1">
          {tally.created + tally.changed > 0 && (
            <Button size="sm" onClick={() => setUndoing(true)}>
              {t("undo")}
            </Button>
          )}
          {isEarlier && onImportAgain ? (
            <Button size="sm" onClick={onImportAgain}>
              {t("anew")}
            </Button>
          ) : (
            <ButtonLink href={shop.href("/inventory")} size="sm">
              {t("view")}
            </ButtonLink>
          )}
        </div>
      </div>
      {isUndoing && <UndoDialog step={importStepId(previewId, 0)} onClose={() => setUndoing(false)} />}
    </Notice>
  );
}

function ApplyBar({ summary, applying, onImportAgain }: PreviewProps): ReactNode {
  const t = useTranslations("files.apply");
  const { previewId, tally, chunks, chunksApplied, startedAtMs, findings } = summary;
  const isStarted = startedAtMs !== null || applying.refusal?.code === "unavailable";
  const question = isStarted ? undefined : openQuestionOf(findings);
  const isHeld = question !== undefined;
  if (!isStarted && !isHeld && tally.created + tally.changed === 0) return <Notice>{t("nothing")}</Notice>;

  const share = chunksApplied / chunks;
  const state = applying.running ? "running" : share > 0 ? "paused" : isStarted ? "unknown" : "waiting";
  const status = isHeld ? t(onImportAgain ? `held.${question}` : "heldWithoutFile") : t(state, { share });
  return (
    <Card className="flex flex-wrap items-center justify-between gap-3 px-4 py-3">
      <div className="min-w-0 flex-1">
        <h2 className="font-semibold">{t(findings.editedSkus > 0 ? "planWithDetails" : "plan", tally)}</h2>
        <p className={clsx("text-[13px]", isHeld || (isStarted && !applying.running) ? "text-warn" : "text-muted")}>
          {status}
        </p>
      </div>
      <Button variant="primary" busy={applying.running} disabled={isHeld} onClick={() => applying.start(previewId)}>
        {t(isStarted && !applying.running ? "resume" : "start")}
      </Button>
      {(applying.running || share > 0) && (
        <Progress label={status} value={chunksApplied} max={chunks} className="w-full" />
      )}
    </Card>
  );
}
