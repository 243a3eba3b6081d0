"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useRead } from "@/components/data/use-read";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useTimeFormat } from "@/components/ui/time";
import type { LivenessView } from "@/lib/stock/installation/liveness";
import { LiveDialog } from "./live-dialog";

const POLL_MS = 5_000;

/** Only for an installation that has been a copy, so that no other asks. */
export function CopyBanner({ first }: { first: LivenessView }): ReactNode {
  const t = useTranslations("live");
  const formatTime = useTimeFormat();
  const { isLive, origin, takenAt, mayDecide } = useRead("liveness", {}, { pollMs: POLL_MS }).data ?? first;
  const [asking, setAsking] = useState(false);
  return (
    <>
      {!isLive && origin && (
        <Notice className="print:hidden">
          <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
            <div className="min-w-0 flex-1 basis-80">
              <p className="font-medium">{t(`origin.${origin}`, { at: takenAt ? formatTime(takenAt) : "" })}</p>
              <p>{t("quiet")}</p>
              {!mayDecide && <p>{t("askOwner")}</p>}
            </div>
            {mayDecide && (
              <Button size="sm" onClick={() => setAsking(true)}>
                {t("on.open")}
              </Button>
            )}
          </div>
        </Notice>
      )}
      {asking && <LiveDialog isLive onClose={() => setAsking(false)} />}
    </>
  );
}
