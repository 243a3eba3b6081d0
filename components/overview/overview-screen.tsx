"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { LateCard } from "@/components/deliveries/late-card";
import { SalesTable } from "@/components/sales/sales-table";
import { useShop } from "@/components/shell/shop";
import { ButtonLink } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { type Overview, PACE_DAYS, RANKINGS } from "@/lib/stock/views/overview";
import { Attention } from "./attention";
import { Counting, pollWhile } from "./counting";
import { FirstSteps } from "./first-steps";
import { PaceTable } from "./pace-table";
import { SeeAll } from "./see-all";
import { SoldCard } from "./sold-card";
import { Uncovered } from "./uncovered";

export function OverviewScreen(): ReactNode {
  const t = useTranslations("overview");
  const read = useRead("overview", {}, { pollMs: (data) => pollWhile(!data?.sold) });
  return (
    <>
      <PageHeader
        title={t("title")}
        description={useShop().name}
        actions={read.data?.sold && read.data.counting && <Counting beside />}
      />
      <PausedWebhooks count={read.data?.pausedWebhooks ?? 0} />
      <Loaded read={read}>{(overview) => (overview.empty ? <FirstSteps /> : <Trade overview={overview} />)}</Loaded>
    </>
  );
}

function PausedWebhooks({ count }: { count: number }): ReactNode {
  const t = useTranslations("overview");
  const shop = useShop();
  if (count === 0 || !shop.can("owner")) return null;
  const action = (
    <ButtonLink size="sm" href={shop.href("/connections")}>
      {t("seeWebhooks")}
    </ButtonLink>
  );
  return (
    <Notice tone="warn" action={action}>
      {t("pausedWebhooks", { count })}
    </Notice>
  );
}

function Trade({ overview }: { overview: Overview }): ReactNode {
  const t = useTranslations("overview");
  const { sales, sold, nowMs } = overview;
  return (
    <>
      <Attention overview={overview} />
      <Uncovered {...overview.uncovered} />
      <LateCard due={overview.due} nowMs={nowMs} />
      {sales.length > 0 && (
        <Card>
          <CardHeader
            title={t("sales")}
            description={t("salesHelp")}
            actions={<SeeAll list={t("sales")} path="/sales" />}
          />
          <SalesTable sales={sales} />
        </Card>
      )}
      <SoldCard slots={sold?.slots} nowMs={nowMs} />
      <div className="grid gap-4 xl:grid-cols-2">
        {RANKINGS.map((ranking) => (
          <Card key={ranking}>
            <CardHeader
              title={t(`pace.${ranking}`)}
              description={t(`pace.${ranking}Help`, { days: PACE_DAYS })}
              actions={<SeeAll list={t(`pace.${ranking}`)} path="/pace" params={{ ranking }} />}
            />
            {sold ? <PaceTable ranking={ranking} skus={sold[ranking]} brief /> : <Counting />}
          </Card>
        ))}
      </div>
    </>
  );
}
