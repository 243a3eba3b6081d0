import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Progress } from "@/components/ui/progress";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { ImportSummary } from "@/lib/stock/imports";
import { ExportMenu } from "./export-menu";
import { PreviewRows } from "./preview-rows";
import type { Applying } from "./use-apply";

interface PreviewProps {
  summary: ImportSummary;
  applying: Applying;
}

export function Preview({ summary, applying }: PreviewProps): ReactNode {
  const t = useTranslations("files.refused");
  const { previewId, tally } = summary;
  return (
    <>
      <ApplyBar summary={summary} applying={applying} />
      <RefusalNotice refusal={applying.refusal} />
      {tally.refused > 0 && (
        <Notice tone="warn">
          <div className="flex flex-wrap items-start justify-between gap-2">
            {t("notice", { count: tally.refused })}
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

function ApplyBar({ summary: { previewId, tally, chunks, chunksApplied }, applying }: PreviewProps): ReactNode {
  const t = useTranslations("files.apply");
  const shop = useShop();
  const plan = t("plan", tally);
  if (chunksApplied === chunks) {
    const view = (
      <ButtonLink href={shop.href("/inventory")} size="sm" className="-my-1 text-ink">
        {t("view")}
      </ButtonLink>
    );
    return (
      <Notice tone="good" action={view}>
        {t("done", { plan })}
      </Notice>
    );
  }
  if (tally.created + tally.changed === 0) return <Notice>{t("nothing")}</Notice>;

  const share = chunksApplied / chunks;
  const status = applying.running ? t("running", { share }) : share > 0 ? t("paused", { share }) : t("waiting");
  return (
    <Card className="flex flex-wrap items-center justify-between gap-3 px-4 py-3">
      <div className="min-w-0 flex-1">
        <h2 className="font-semibold">{plan}</h2>
        <p className="text-[13px] text-muted">{status}</p>
      </div>
      <Button variant="primary" busy={applying.running} onClick={() => applying.start(previewId)}>
        {t(share > 0 && !applying.running ? "resume" : "start")}
      </Button>
      {(applying.running || share > 0) && (
        <Progress label={status} value={chunksApplied} max={chunks} className="w-full" />
      )}
    </Card>
  );
}
