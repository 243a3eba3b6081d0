"use client";

import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { DayInput } from "@/components/activity/day-input";
import { CursorPagination } from "@/components/data/cursor-pagination";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { ExportMenu } from "@/components/files/export-menu";
import { LocationSelect } from "@/components/locations/location-select";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { toLocalInput } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Stat, Stats } from "@/components/ui/stat";
import { EmptyState } from "@/components/ui/states";
import { Time } from "@/components/ui/time";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useMoney } from "@/components/ui/use-money";
import { IN_TRANSIT, type Valuation } from "@/lib/stock/views/valuation";
import { CurrencyDialog } from "./currency-dialog";
import { LocationTotals, ValueTable } from "./value-tables";

export function ValueScreen(): ReactNode {
  const t = useTranslations("value");
  const root = useTranslations();
  const shop = useShop();
  const hydrated = useHydrated();
  const [{ at, location, cursor }, update] = useUrlParams();
  const [choosing, setChoosing] = useState(false);
  const dayOf = (atMs: number): string | undefined =>
    hydrated && !Number.isNaN(atMs) ? toLocalInput(new Date(atMs)).slice(0, 10) : undefined;
  const today = dayOf(Date.now());
  const read = useRead("value", { at, location, cursor }, { held: true });
  const { data } = read;

  return (
    <>
      <PageHeader
        title={t("title")}
        description={t("description")}
        actions={
          <>
            {data && shop.can("owner") && (
              <Button onClick={() => setChoosing(true)}>{t("currency.open", { currency: data.currency })}</Button>
            )}
            <ExportMenu name="value-export" params={{ at, location, day: at ? dayOf(Date.parse(at)) : today }} />
          </>
        }
      />
      <div className="flex flex-wrap items-end gap-3">
        <Field label={t("day")} className="w-40">
          <DayInput at={at} edge="end" max={today} onPick={(picked) => update({ at: picked, cursor: undefined })} />
        </Field>
        {at && <Button onClick={() => update({ at: undefined, cursor: undefined })}>{t("now")}</Button>}
        {(location || (data && data.locations.length > 1)) && (
          <Field label={root("stock.location")} className="w-44">
            <LocationSelect
              blank={root("stock.allLocations")}
              value={location ?? ""}
              onChange={({ target }) => update({ location: target.value, cursor: undefined })}
            >
              <option value={IN_TRANSIT}>{t("inTransit")}</option>
            </LocationSelect>
          </Field>
        )}
      </div>
      <Loaded read={read}>
        {(valuation) => (
          <div aria-busy={read.outdated} className="grid grid-cols-1 gap-4 aria-busy:opacity-50">
            <Report valuation={valuation} byLocation={!location && valuation.locations.length > 1} />
          </div>
        )}
      </Loaded>
      {choosing && data && <CurrencyDialog currency={data.currency} onClose={() => setChoosing(false)} />}
    </>
  );
}

function Report({ valuation, byLocation }: { valuation: Valuation; byLocation: boolean }): ReactNode {
  const t = useTranslations("value");
  const format = useFormatter();
  const { at, currency, total, units, skusWithoutCost, items, nextCursor } = valuation;
  const money = useMoney(currency);
  return (
    <>
      <Stats className="max-sm:*:first:basis-full">
        <Stat label={t("totalValue")} value={money.sum(total)} hint={<Time at={at} />} />
        <Stat label={t("header.units")} value={format.number(units)} />
        <Stat
          label={t("withoutCost")}
          value={format.number(skusWithoutCost)}
          tone={skusWithoutCost > 0 ? "warn" : undefined}
        />
      </Stats>
      {skusWithoutCost > 0 && <Notice tone="neutral">{t("withoutCostHelp", { count: skusWithoutCost })}</Notice>}
      {byLocation && (
        <Card>
          <LocationTotals valuation={valuation} />
        </Card>
      )}
      <Card>
        {items.length > 0 ? (
          <ValueTable valuation={valuation} byLocation={byLocation} />
        ) : (
          <EmptyState title={t("none")} />
        )}
        <CursorPagination nextCursor={nextCursor} />
      </Card>
    </>
  );
}
