"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LedgerTable } from "@/components/activity/ledger-table";
import { Loaded } from "@/components/data/loaded";
import { SearchFooter } from "@/components/data/search-footer";
import { useRead } from "@/components/data/use-read";
import { useSearch } from "@/components/data/use-search";
import { useUrlParams } from "@/components/data/use-url-params";
import { withLiveStock } from "@/components/inventory/grid/rows";
import { useQuickAction } from "@/components/inventory/grid/use-quick-action";
import { StockTaskHost } from "@/components/inventory/stock-tasks";
import { LocationSelect } from "@/components/locations/location-select";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { CostCard } from "@/components/value/cost-card";
import { SkuStats, SkuStores } from "./sku-numbers";
import { SkuDetails, SkuMenu, SkuPlaces, useHasPlaces } from "./sku-places";
import { BundleStock, InBundles, PreorderStats } from "./sku-selling";
import { StockChart } from "./stock-chart";

const POLL_MS = 2_000;
const PERIOD_HOURS = { hour: 1, day: 24, week: 7 * 24, month: 30 * 24, all: undefined };
const PERIODS = Object.keys(PERIOD_HOURS) as (keyof typeof PERIOD_HOURS)[];

export function SkuScreen(): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const [{ code = "" }] = useUrlParams();
  const read = useRead("sku", { code }, { pollMs: POLL_MS });
  const detail = read.data;
  const shownCode = detail?.sku.code ?? code;
  const placed = useRead("inventory-live", { codes: [code] }, { pollMs: POLL_MS });
  const stored = placed.outdated ? undefined : placed.data?.stored;
  const [line] = placed.data && stored ? withLiveStock(stored.skus, placed.data) : [];
  const hasPlaces = useHasPlaces(line);
  const links = useRead("sku-links", { code }, { pollMs: POLL_MS });
  const linked = links.outdated ? undefined : links.data;
  const parts = linked?.parts ?? [];
  return (
    <StockTaskHost>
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
              {line && stored && shop.can("staff") && <SkuMenu line={line} shopThreshold={stored.lowStockThreshold} />}
            </>
          )
        }
      />
      <Loaded read={read}>
        {({ sku, live, fault, archived }) => (
          <>
            {archived && <ArchivedNotice code={sku.code} />}
            {parts.length > 0 ? (
              <BundleStock parts={parts} archived={archived} />
            ) : (
              <SkuStats sku={sku} archived={archived} incoming={line?.stock.incoming ?? 0} />
            )}
            {line && <PreorderStats line={line} />}
            {line && <SkuDetails line={line} />}
            {linked && <InBundles {...linked} />}
            {parts.length === 0 && (
              <>
                <div className="grid gap-4 xl:grid-cols-[1fr_20rem]">
                  <ChartCard code={code} />
                  <div className="grid min-w-0 content-start gap-4 max-xl:contents">
                    {line && <SkuPlaces line={line} />}
                    <SkuStores sku={sku} live={live} fault={fault} />
                  </div>
                </div>
                {line && <CostCard key={code} code={code} unitCost={line.sku.unitCost} />}
              </>
            )}
            <HistoryCard code={code} hasPlaces={hasPlaces && parts.length === 0} />
          </>
        )}
      </Loaded>
    </StockTaskHost>
  );
}

function ArchivedNotice({ code }: { code: string }): ReactNode {
  const t = useTranslations();
  const restore = useQuickAction("restoreSku", code, { code });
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

function HistoryCard({ code, hasPlaces }: { code: string; hasPlaces: boolean }): ReactNode {
  const t = useTranslations();
  const [{ cursor, location }, update] = useUrlParams();
  const read = useSearch("sku-ledger", { code, cursor, location }, { pollMs: !cursor && POLL_MS });
  return (
    <Card aria-busy={read.outdated}>
      <CardHeader
        title={t("sku.history")}
        actions={
          (hasPlaces || location) && (
            <LocationSelect
              aria-label={t("stock.location")}
              blank={t("stock.allLocations")}
              className="w-44"
              value={location ?? ""}
              onChange={(event) => update({ location: event.target.value, cursor: null })}
            />
          )
        }
      />
      <Loaded read={read}>
        {({ items, nextCursor }) => (
          <>
            <LedgerTable label={t("sku.history")} entries={items} />
            <SearchFooter isSearching={read.isSearching} label={t("activity.searching")} nextCursor={nextCursor} />
          </>
        )}
      </Loaded>
    </Card>
  );
}
