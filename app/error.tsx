"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import { Gate } from "@/components/auth/gate";
import { Button } from "@/components/ui/button";

const RETRY_MS = 3_000;

export default function ErrorPage({ retry }: { retry: () => void }): ReactNode {
  const t = useTranslations();
  useEffect(() => {
    const timer = setInterval(retry, RETRY_MS);
    return () => clearInterval(timer);
  }, [retry]);
  return (
    <Gate title={t("common.loadFailed")} description={t("shell.retrying")}>
      <Button className="w-full" onClick={retry}>
        {t("common.retry")}
      </Button>
    </Gate>
  );
}
