"use client";

import { ArrowRightLeft, Plus, Truck } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { CursorPagination } from "@/components/data/cursor-pagination";
import { Loaded } from "@/components/data/loaded";
import { newId } from "@/components/data/new-id";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { useLocations } from "@/components/locations/use-locations";
import { SkuLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { FIRST_LOCATIONS } from "@/lib/stock/records/location";
import { DELIVERY_TABS } from "@/lib/stock/views/deliveries";
import { DeliveriesTable } from "./deliveries-table";

const POLL_MS = 5_000;

export function DeliveriesScreen(): ReactNode {
  const t = useTranslations("deliveries");
  const shop = useShop();
  const router = useRouter();
  const mayTransfer = useLocations().all.length > FIRST_LOCATIONS.length;
  const [{ status, sku, cursor }, update] = useUrlParams();
  const tab = DELIVERY_TABS.find((known) => known === status) ?? "open";
  const read = useRead("deliveries", { status, sku, cursor }, { pollMs: POLL_MS });
  const found = sku ? read.data?.sku : undefined;
  const start = (kind?: "transfer"): void => router.push(shop.href("/delivery", { draft: newId(), kind }));

  return (
    <>
      <PageHeader
        title={t("title")}
        description={t(mayTransfer ? "description" : "descriptionOfOrders")}
        actions={
          shop.can("staff") && (
            <>
              {mayTransfer && (
                <Button onClick={() => start("transfer")}>
                  <ArrowRightLeft />
                  {t("newTransfer")}
                </Button>
              )}
              <Button variant="primary" onClick={() => start()}>
                <Plus />
                {t("newOrder")}
              </Button>
            </>
          )
        }
      />
      <div className="flex flex-wrap items-center gap-x-4 gap-y-2">
        <Segmented
          label={t("statusLabel")}
          value={tab}
          options={DELIVERY_TABS.map((value) => ({
            value,
            label: t(`tab.${value}`),
            count: (value === "draft" && read.data?.drafts) || undefined,
          }))}
          onChange={(value) => update({ status: value === "open" ? undefined : value, cursor: undefined })}
        />
        {found && (
          <p className="font-medium">
            {t.rich("ofSku", { count: found.incoming, sku: () => <SkuLink code={found.code} /> })}
          </p>
        )}
        {sku && (
          <Button size="sm" onClick={() => update({ sku: undefined, cursor: undefined })}>
            {t("allSkus")}
          </Button>
        )}
      </div>
      <Card aria-busy={read.outdated}>
        <Loaded read={read}>
          {({ items, nextCursor }) => (
            <>
              {items.length > 0 ? (
                <DeliveriesTable label={t("title")} items={items} />
              ) : (
                <EmptyState icon={Truck} title={t(`none.${tab}`)} description={tab === "open" && t("noneHelp")} />
              )}
              <CursorPagination key={tab} nextCursor={nextCursor} />
            </>
          )}
        </Loaded>
      </Card>
    </>
  );
}
