"use client";

import { Plus, ReceiptText, SearchX, Truck } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { SearchFooter } from "@/components/data/search-footer";
import type { ReadParams } from "@/components/data/urls";
import { useSearch } from "@/components/data/use-search";
import { clearUrlParams, useUrlParams } from "@/components/data/use-url-params";
import { ExportMenu } from "@/components/files/export-menu";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import { isOpen } from "@/lib/stock/views/orders";
import { NewOrderDialog } from "./new-order-dialog";
import { OrdersFilters } from "./orders-filters";
import { OrdersTable } from "./orders-table";
import { ShipManyDialog } from "./ship-many-dialog";
import { useTickedOrders } from "./use-ticked-orders";

const POLL_MS = 3_000;
/** These may read every order of the shop. */
const SEARCH_POLL_MS = 15_000;

export function OrdersScreen(): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const canWrite = shop.can("staff");
  const [params, update] = useUrlParams();
  const ticks = useTickedOrders();
  const selected = canWrite ? ticks.ids.size : 0;
  const [dialog, setDialog] = useState<"new" | "ship" | null>(null);
  const pollMs = params.q || params.sku || params.product || params.sale || params.channel ? SEARCH_POLL_MS : POLL_MS;
  // Rows stand still while the seller picks among them.
  const read = useSearch("orders", params, { pollMs: selected === 0 && pollMs, held: Boolean(params.q) });

  function filterBy(changes: ReadParams): void {
    update({ ...changes, cursor: null });
  }

  return (
    <>
      <PageHeader
        title={t("orders.title")}
        actions={
          <>
            <ExportMenu name="orders-export" params={{ ...params, cursor: null }} />
            {canWrite && (
              <Button variant="primary" onClick={() => setDialog("new")}>
                <Plus />
                {t("orders.new.title")}
              </Button>
            )}
          </>
        }
      />
      <Card aria-busy={read.outdated}>
        <OrdersFilters filter={params} list={read.data} onChange={filterBy} />
        <Loaded read={read}>
          {(list) => (
            <>
              {list.items.length > 0 ? (
                <OrdersTable
                  list={list}
                  headings={{
                    at: t("orders.placed"),
                    units: t(
                      params.status === "waiting"
                        ? "orders.columns.waiting"
                        : isOpen(params.status)
                          ? "stock.pending"
                          : "orders.units",
                    ),
                  }}
                  selection={canWrite ? ticks : undefined}
                />
              ) : read.isSearching ? null : Object.keys(params).length > 0 ? (
                <EmptyState
                  icon={SearchX}
                  title={t("orders.noMatches")}
                  description={params.q ? t("orders.searchHelp") : undefined}
                >
                  <Button onClick={clearUrlParams}>{t("common.clearFilters")}</Button>
                </EmptyState>
              ) : (
                <EmptyState icon={ReceiptText} title={t("orders.emptyTitle")} description={t("orders.emptyHelp")} />
              )}
              <SearchFooter isSearching={read.isSearching} label={t("orders.searching")} nextCursor={list.nextCursor} />
            </>
          )}
        </Loaded>
      </Card>
      {selected > 0 && (
        <div className="sticky bottom-3 mx-auto flex animate-appear flex-wrap items-center justify-end gap-2 rounded-xl border bg-surface py-2 pr-2 pl-4 shadow-float print:hidden">
          <span role="status" className="mr-2 font-medium">
            {t("orders.selected", { count: selected })}
          </span>
          <Button variant="ghost" onClick={() => ticks.keepOnly([])}>
            {t("orders.unselect")}
          </Button>
          <ButtonLink href={shop.href("/pick")}>{t("orders.pick")}</ButtonLink>
          <Button variant="primary" onClick={() => setDialog("ship")}>
            <Truck />
            {t("orders.ship.open")}
          </Button>
        </div>
      )}
      {dialog === "new" && <NewOrderDialog channels={read.data?.channels} onClose={() => setDialog(null)} />}
      {dialog === "ship" && (
        <ShipManyDialog orders={ticks.orders} onLeft={ticks.keepOnly} onClose={() => setDialog(null)} />
      )}
    </>
  );
}
