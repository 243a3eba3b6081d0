"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import { Gate } from "@/components/auth/gate";
import { Button } from "@/components/ui/button";
import { MYSQL_AWAY_DIGEST } from "@/lib/stock/installation/health";

const RETRY_MS = 3_000;

export default function ErrorPage({ error, retry }: { error: { digest?: string }; retry: () => void }): ReactNode {
  const t = useTranslations();
  useEffect(() => {
    const timer = setInterval(retry, RETRY_MS);
    return () => clearInterval(timer);
  }, [retry]);
  return (
    <Gate
      title={t(error.digest === MYSQL_AWAY_DIGEST ? "shell.mysqlAway" : "common.loadFailed")}
      description={t("shell.retrying")}
    >
      <Button className="w-full" onClick={retry}>
        {t("common.retry")}
      </Button>
    </Gate>
  );
}
