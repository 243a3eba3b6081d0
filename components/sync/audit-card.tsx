import { useQuery } from "@tanstack/react-query";
import { Wrench } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { fetchRead } from "@/components/data/use-read";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { Skeleton } from "@/components/ui/states";
import { useTimeFormat } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { Corrections } from "./corrections";
import { ProblemList } from "./problem-list";

/** `about`: the state that a result speaks of. */
export function AuditCard({ about }: { about: string }): ReactNode {
  const t = useTranslations("sync.audit");
  const shop = useShop();
  const toast = useToast();
  const formatTime = useTimeFormat("time");
  const repair = useShopAction("repairAndCount", { about });
  // An audit reads the whole shop, so unlike other reads it runs only on arrival, on request and once outdated.
  const {
    data: audit,
    isFetching,
    refetch,
  } = useQuery({
    queryKey: ["audit", shop.id, about],
    queryFn: () => fetchRead(shop.id, "audit", {}, null),
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
    gcTime: 0,
  });

  async function repairAll(): Promise<void> {
    const result = await repair.run({});
    if (!result.ok) return;
    toast(t("repaired", { problems: result.problems }));
    await refetch();
  }

  const found = audit?.ok && audit.problemCount > 0;
  return (
    <Card>
      <CardHeader
        title={t("title")}
        description={t("description")}
        actions={
          <>
            {audit?.ok && (
              <span className="text-[13px] text-muted">{t("checkedAt", { time: formatTime(audit.atMs) })}</span>
            )}
            <Button busy={isFetching} onClick={() => refetch()}>
              {t("again")}
            </Button>
          </>
        }
      />
      <CardBody className="grid grid-cols-1 gap-4">
        {!audit && <Skeleton className="h-10" />}
        <RefusalNotice refusal={audit?.ok === false ? audit : repair.refusal} />
        {audit?.ok && (
          <Notice tone={found ? "bad" : "good"}>
            {t(found ? "found" : "sound", { skus: audit.skusChecked, problems: audit.problemCount })}
          </Notice>
        )}
        {found && <ProblemList {...audit} />}
        {found && <Corrections {...audit} />}
        {found && shop.can("staff") && (
          <div className="flex flex-wrap items-center justify-between gap-3 border-t pt-4">
            <p className="max-w-3xl text-[13px] text-muted">{t("repairHelp")}</p>
            <Button variant="primary" busy={repair.pending} disabled={isFetching} onClick={repairAll}>
              {!repair.pending && <Wrench />}
              {t("repair")}
            </Button>
          </div>
        )}
      </CardBody>
    </Card>
  );
}
