"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Pagination } from "@/components/ui/pagination";
import { parseSort } from "@/lib/stock/views/inventory";
import { EarlyCount } from "./counting/early-count";
import { ReportNotice } from "./counting/report-notice";
import { SaveBar } from "./counting/save-bar";
import { type Counting, useCounting } from "./counting/use-counting";
import { useColumnChoice } from "./grid/column-menu";
import type { Column } from "./grid/columns";
import { Grid } from "./grid/grid";
import { groupByProduct } from "./grid/rows";
import { InventoryHeader } from "./header";
import { ArchivedMatch, NoRows } from "./no-rows";
import { StockTaskHost } from "./stock-tasks";
import { Toolbar } from "./toolbar";
import { type Listing, useListing } from "./use-listing";

export function InventoryScreen({ hiddenColumns }: { hiddenColumns: string }): ReactNode {
  const t = useTranslations("inventory");
  const shop = useShop();
  const listing = useListing();
  const counting = useCounting(listing);
  const columns = useColumnChoice(hiddenColumns, counting.inventory.totals);
  const { inventory, history, report } = counting;
  return (
    <StockTaskHost>
      <InventoryHeader filter={listing.filter} totals={inventory.totals} />
      {report && (
        <ReportNotice
          report={report}
          onLocation={(location) => listing.setFilter({ location })}
          onGiven={counting.enterSearch}
        />
      )}
      <Card>
        <Toolbar
          listing={listing}
          columns={columns}
          totals={inventory.totals}
          shopThreshold={inventory.stored?.lowStockThreshold}
          searchRef={counting.focus.searchRef}
          onEnter={counting.enterSearch}
        />
        {listing.reviewing && (
          <CardHeader
            title={t("review")}
            actions={
              <Button size="sm" onClick={() => listing.review()}>
                {t("backToList")}
              </Button>
            }
          />
        )}
        <Loaded read={inventory.page}>
          {() => <Rows listing={listing} counting={counting} columns={columns.shown} />}
        </Loaded>
      </Card>
      {shop.can("staff") && inventory.lines.length > 0 && (
        <p className="px-1 text-muted text-xs max-sm:hidden">{t("keys")}</p>
      )}
      {shop.can("staff") && <EarlyCount counting={counting} />}
      {history.drafts.size > 0 && <SaveBar counting={counting} />}
    </StockTaskHost>
  );
}

function Rows({ listing, counting, columns }: { listing: Listing; counting: Counting; columns: Column[] }): ReactNode {
  const t = useTranslations("inventory");
  const { page, lines, stored, totals } = counting.inventory;
  const { filter, offset, reviewing } = listing;
  if (!stored || (lines.length === 0 && offset === 0))
    return <NoRows listing={listing} onGiven={counting.enterSearch} />;

  const grouped = !reviewing && parseSort(filter.sort).column === "name" && filter.view !== "archived";
  const total = reviewing || filter.q.trim() ? undefined : totals?.views[filter.view];
  const range = { first: offset + 1, last: offset + lines.length, total: total ?? 0 };
  const onNext = listing.next(page.data?.nextCursor);
  return (
    <div aria-busy={page.outdated}>
      {filter.q.trim() && filter.view !== "archived" && !reviewing && !listing.scannedKey && (
        <ArchivedMatch listing={listing} />
      )}
      <Grid
        groups={grouped ? groupByProduct(lines, page.data?.products ?? [], filter.location) : [{ lines }]}
        shopThreshold={stored.lowStockThreshold}
        columns={columns}
        counting={counting}
        sort={filter.sort}
        onSort={(sort) => listing.setFilter({ sort })}
      />
      {(onNext || listing.previous) && (
        <Pagination
          summary={t(total === undefined ? "range" : "rangeOf", range)}
          onPrevious={listing.previous}
          onNext={onNext}
        />
      )}
    </div>
  );
}
