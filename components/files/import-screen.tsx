"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { newId } from "@/components/data/new-id";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { Card, CardBody } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { ExportMenu } from "./export-menu";
import { FileCard } from "./file-card";
import { FileLocations } from "./file-locations";
import { FileDrop } from "./file-picker";
import { Preview } from "./preview";
import { Questions } from "./questions";
import { useApply } from "./use-apply";
import { type Choices, choicesOf, useUpload } from "./use-upload";

export function ImportScreen(): ReactNode {
  const t = useTranslations("files");
  // In the URL, so that an import that was interrupted is still there after a reload.
  const [{ preview: previewId }, updateUrl] = useUrlParams();
  const applying = useApply((preview) => updateUrl({ preview }));
  const [upload, send] = useUpload((preview) => {
    applying.reset();
    updateUrl({ preview });
  });
  const read = useRead("import", { previewId }, { enabled: Boolean(previewId) });
  const summary = previewId && !read.outdated ? read.data?.summary : undefined;
  const hasExpired = Boolean(previewId) && read.refusal?.code === "not_found";
  const name = upload?.file.name ?? summary?.name;
  const isStarted = applying.running || applying.startedId !== null || Boolean(summary?.startedAtMs);
  const resend = upload ? (choices: Choices) => send(upload.file, choices) : undefined;
  // After a reload the browser no longer has the file.
  const onChange = isStarted ? undefined : resend;

  return (
    <>
      <PageHeader title={t("title")} description={t("description")} />
      {name && <FileCard {...{ name, upload, summary, onChange }} isBusy={applying.running} onFile={send} />}
      {hasExpired && <Notice tone="warn">{t("expired")}</Notice>}
      {!name && (!previewId || hasExpired) && <Start onFile={send} />}
      {upload && onChange && <FileLocations upload={upload} onChange={onChange} />}
      {upload && onChange && <Questions upload={upload} summary={summary} onChange={onChange} />}
      {previewId && !hasExpired && (
        <Loaded read={{ ...read, data: summary }}>
          {(loaded) => (
            <Preview
              summary={loaded}
              applying={applying}
              onImportAgain={resend && (() => resend({ ...choicesOf(loaded), id: newId() }))}
            />
          )}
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
