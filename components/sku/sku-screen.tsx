"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { restoreSkuAction } from "@/app/shops/[shopId]/inventory/actions";
import { LedgerTable } from "@/components/activity/ledger-table";
import { CursorPagination } from "@/components/data/cursor-pagination";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { useQuickAction } from "@/components/inventory/use-quick-action";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import type { LedgerEntry } from "@/lib/stock/ledger";
import type { SkuDetail } from "@/lib/stock/views/sku-history";
import { SkuStats, SkuStores } from "./sku-numbers";
import { StockChart } from "./stock-chart";

const POLL_MS = 2_000;
const PERIOD_HOURS = { hour: 1, day: 24, week: 7 * 24, month: 30 * 24, all: undefined };
const PERIODS = Object.keys(PERIOD_HOURS) as (keyof typeof PERIOD_HOURS)[];

export function SkuScreen(): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const [{ code = "" }] = useUrlParams();
  const read = useRead<SkuDetail>("sku", { code }, { pollMs: POLL_MS });
  const detail = read.data;
  const shownCode = detail?.sku.code ?? code;
  return (
    <>
      <PageHeader
        back={{ href: shop.href("/inventory"), label: t("inventory.title") }}
        title={shownCode || t("stock.sku")}
        description={detail?.name}
        actions={
          detail && (
            <>
              <ButtonLink href={shop.href("/orders", { sku: shownCode })}>{t("orders.title")}</ButtonLink>
              <ButtonLink href={shop.href("/inventory", { q: shownCode, view: detail.archived ? "archived" : null })}>
                {t("sku.inInventory")}
              </ButtonLink>
            </>
          )
        }
      />
      <Loaded read={read}>
        {({ sku, live, archived }) => (
          <>
            {archived && <ArchivedNotice code={sku.code} />}
            <SkuStats sku={sku} archived={archived} />
            <div className="grid gap-4 xl:grid-cols-[1fr_20rem]">
              <ChartCard code={code} />
              <SkuStores sku={sku} live={live} />
            </div>
            <HistoryCard code={code} />
          </>
        )}
      </Loaded>
    </>
  );
}

function ArchivedNotice({ code }: { code: string }): ReactNode {
  const t = useTranslations();
  const restore = useQuickAction("restore", code, restoreSkuAction, { code });
  const action = useShop().can("staff") && (
    <Button size="sm" className="-my-1 text-ink" onClick={restore}>
      {t("inventory.actions.restoreSku")}
    </Button>
  );
  return <Notice action={action}>{t("sku.archived")}</Notice>;
}

function ChartCard({ code }: { code: string }): ReactNode {
  const t = useTranslations("sku");
  const [params, update] = useUrlParams();
  const period = PERIODS.find((known) => known === params.period) ?? "month";
  const options = PERIODS.map((value) => ({ value, label: t(`periods.${value}`) }));
  return (
    <Card>
      <CardHeader
        title={t("chart")}
        actions={
          <Segmented
            label={t("period")}
            value={period}
            options={options}
            onChange={(value) => update({ period: value })}
          />
        }
      />
      <CardBody>
        <StockChart code={code} hours={PERIOD_HOURS[period]} />
      </CardBody>
    </Card>
  );
}

function HistoryCard({ code }: { code: string }): ReactNode {
  const t = useTranslations("sku");
  const [{ cursor }] = useUrlParams();
  const read = useRead<{ items: LedgerEntry[]; nextCursor: string | null }>(
    "sku-ledger",
    { code, cursor },
    { pollMs: cursor ? undefined : POLL_MS },
  );
  return (
    <Card aria-busy={read.outdated}>
      <CardHeader title={t("history")} />
      <Loaded read={read}>
        {({ items, nextCursor }) => (
          <>
            <LedgerTable label={t("history")} entries={items} />
            <CursorPagination nextCursor={nextCursor} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
