"use client";

import { FileSpreadsheet, LoaderCircle } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { Card, CardBody } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { ImportSummary } from "@/lib/stock/imports";
import { ExportMenu } from "./export-menu";
import { FileButton, FileDrop } from "./file-picker";
import { Preview } from "./preview";
import { ReadingChoices } from "./reading-choices";
import { useApply } from "./use-apply";
import { useUpload } from "./use-upload";

export function ImportScreen(): ReactNode {
  const t = useTranslations("files");
  // In the URL, so that an import that was interrupted is still there after a reload.
  const [{ preview: previewId }, updateUrl] = useUrlParams();
  const applying = useApply();
  const [upload, send] = useUpload((preview) => {
    applying.reset();
    updateUrl({ preview });
  });
  const read = useRead<{ summary: ImportSummary }>("import", { previewId }, { enabled: Boolean(previewId) });
  const summary = previewId && !read.outdated ? read.data?.summary : undefined;
  const hasExpired = Boolean(previewId) && read.refusal?.code === "not_found";
  const name = upload?.file.name ?? summary?.name;
  const layout = upload?.layout ?? summary?.layout;
  const problem = upload?.refusal && "problem" in upload.refusal ? upload.refusal.problem : undefined;
  const askEncoding = problem?.kind === "encoding" || upload?.choices.encoding !== undefined;

  return (
    <>
      <PageHeader title={t("title")} description={t("description")} />
      {name && (
        <Card>
          <div className="flex flex-wrap items-center gap-3 px-4 py-3">
            {upload?.pending ? (
              <LoaderCircle className="size-5 animate-spin text-muted" />
            ) : (
              <FileSpreadsheet className="size-5 text-muted" />
            )}
            <h2 className="wrap-anywhere min-w-32 flex-1 font-semibold">{name}</h2>
            <span role="status" className="text-muted empty:hidden">
              {upload?.pending && t("drop.reading")}
            </span>
            <FileButton label={t("drop.another")} disabled={applying.running} onFile={send} />
          </div>
          {upload?.refusal && <RefusalNotice refusal={upload.refusal} className="mx-4 mb-4" />}
          {(layout || askEncoding) && (
            <ReadingChoices
              layout={layout}
              choices={upload?.choices ?? {}}
              askEncoding={askEncoding}
              isStuck={Boolean(problem)}
              disabled={!upload || applying.running || Boolean(summary?.chunksApplied)}
              onChange={(choices) => upload && send(upload.file, choices)}
            />
          )}
        </Card>
      )}
      {hasExpired && <Notice tone="warn">{t("expired")}</Notice>}
      {!name && (!previewId || hasExpired) && <Start onFile={send} />}
      {previewId && !hasExpired && (
        <Loaded read={{ ...read, data: summary }}>
          {(loaded) => <Preview summary={loaded} applying={applying} />}
        </Loaded>
      )}
    </>
  );
}

function Start({ onFile }: { onFile: (file: File) => void }): ReactNode {
  const t = useTranslations("files.help");
  return (
    <>
      <FileDrop onFile={onFile} />
      <div className="grid gap-4 md:grid-cols-2">
        {(["stockTake", "moving"] as const).map((topic) => (
          <Card key={topic}>
            <CardBody className="grid justify-items-start gap-1">
              <h2 className="font-semibold">{t(`${topic}.title`)}</h2>
              <p className="mb-2 text-muted">{t(`${topic}.text`)}</p>
              {topic === "stockTake" && <ExportMenu name="stock-export" size="sm" />}
            </CardBody>
          </Card>
        ))}
      </div>
    </>
  );
}
