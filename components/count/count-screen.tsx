"use client";

import { Tags } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useKept } from "@/components/data/use-kept";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { ScanDesk } from "@/components/lines/scan-desk";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Switch } from "@/components/ui/input";
import { PageHeader } from "@/components/ui/page-header";
import { Pagination } from "@/components/ui/pagination";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { AISLE_ORDERS, AISLE_PAGE_SIZE, type AisleOrder } from "@/lib/stock/views/aisle";
import { AisleChoice, useAisle } from "./aisle-choice";
import { AisleTable } from "./aisle-table";
import { Dock } from "./dock";
import { Review } from "./review";
import { useCounts } from "./use-counts";

export function CountScreen(): ReactNode {
  // Nothing that was read or scanned at one location may show at another.
  return <LocationCount key={useAisle()[0].location} />;
}

function LocationCount(): ReactNode {
  const t = useTranslations("count");
  const shop = useShop();
  const { selling, several, nameOf } = useLocations();
  const [aisle, change] = useAisle();
  const { location } = aisle;
  const [params] = useUrlParams();
  const order = AISLE_ORDERS.find((known) => known === params.order) ?? "bin";
  const offset = Math.max(0, Number(params.offset) || 0);
  const [isBlind = false, setBlind] = useKept<boolean>("count-blind", "localStorage");
  const read = useRead("aisle", { ...aisle, order, offset }, { held: true });
  const listed = read.data?.skus ?? [];
  const counting = useCounts(location, aisle, listed);
  const { tallies, sent } = counting.sheet;
  const [isReviewing, setReviewing] = useState(false);
  const mustReview = tallies.length > 0 && (isReviewing || sent !== undefined);
  if (mustReview !== isReviewing) setReviewing(mustReview);

  const desk = (
    <Card className="sticky top-0 z-10 p-3">
      <ScanDesk
        entry={counting.entry}
        label={t("scan")}
        hint={t("scanHint")}
        describe={({ sku }) => [sku.code, sku.bin].filter(Boolean).join(" · ")}
      />
    </Card>
  );

  if (isReviewing) {
    const sells = selling.some(({ id }) => id === location);
    return (
      <>
        <PageHeader title={t("review")} description={several || !sells ? nameOf(location) : undefined} />
        {desk}
        <Review {...{ counting, sells }} listed={read.outdated ? [] : listed} onBack={() => setReviewing(false)} />
      </>
    );
  }

  const onPage = new Set(listed.map(({ key }) => key));
  const elsewhere = tallies.map(({ sku }) => sku).filter(({ key }) => !onPage.has(key));
  const skus = [...listed, ...elsewhere];
  const turnTo = (start: number) => () => change({ offset: start || null });
  return (
    <>
      <PageHeader
        title={t("title")}
        actions={
          <ButtonLink href={shop.href("/labels", { ...aisle })}>
            <Tags />
            {t("labels")}
          </ButtonLink>
        }
      />
      <div className="flex flex-wrap items-end gap-2">
        <AisleChoice />
        <Segmented<AisleOrder>
          label={t("order.label")}
          value={order}
          options={AISLE_ORDERS.map((value) => ({ value, label: t(`order.${value}`) }))}
          onChange={(value) => change({ order: value })}
        />
        <Switch label={t("blind")} className="py-2 sm:ml-auto" checked={isBlind} onChange={() => setBlind(!isBlind)} />
      </div>
      {desk}
      <Card>
        <Loaded read={read}>
          {({ hasMore }) => (
            <>
              {skus.length > 0 ? (
                <AisleTable {...{ skus, counting, isBlind }} />
              ) : (
                <EmptyState title={t(aisle.from || aisle.to ? "noBins" : "nothingHere")} description={t("emptyHint")} />
              )}
              {(hasMore || offset > 0) && (
                <Pagination
                  onPrevious={offset > 0 ? turnTo(Math.max(0, offset - AISLE_PAGE_SIZE)) : undefined}
                  onNext={hasMore ? turnTo(offset + AISLE_PAGE_SIZE) : undefined}
                />
              )}
            </>
          )}
        </Loaded>
      </Card>
      {tallies.length > 0 && (
        <Dock>
          <p className="mr-auto px-1.5 font-semibold">{t("progress", { count: tallies.length, total: skus.length })}</p>
          <Button variant="primary" onClick={() => setReviewing(true)}>
            {t("review")}
          </Button>
        </Dock>
      )}
    </>
  );
}
