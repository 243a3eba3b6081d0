"use client";

import { PackageCheck, Printer } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useKept } from "@/components/data/use-kept";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { useTickedOrders } from "@/components/orders/use-ticked-orders";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState, LoadingState } from "@/components/ui/states";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { Picking } from "@/lib/stock/picking";
import { useLeftBox } from "./left-box";
import { Packing } from "./packing";
import { PackingSlips } from "./packing-slips";
import type { Shipped } from "./parcel";
import { PickList } from "./pick-list";
import { ShipmentSlip } from "./shipment-slip";

const VIEWS = ["list", "slips", "pack"] as const;
/** Only while packing: a list must stand still for whoever walks with it. */
const POLL_MS = 5_000;

export function PickingScreen(): ReactNode {
  const [{ order, shipment }] = useUrlParams();
  return order && shipment ? <ShipmentSlip orderId={order} shipmentId={shipment} /> : <OrdersToShip />;
}

/** Those that are ticked in the list, or the one that the address names. */
function OrdersToShip(): ReactNode {
  const t = useTranslations("picking");
  const shop = useShop();
  const hydrated = useHydrated();
  const [params, update] = useUrlParams();
  const ticks = useTickedOrders();
  const ticked = [...ticks.ids];
  const [short, setShort] = useKept<Shipped>("shipped-short");
  const orderIds = params.order ? [params.order] : ticked;
  const views = VIEWS.filter((each) => each !== "pack" || shop.can("staff"));
  const view = views.find((each) => each === params.view) ?? "list";
  const read = useRead(
    "picking",
    { orderIds },
    { enabled: orderIds.length > 0, held: true, pollMs: view === "pack" ? POLL_MS : undefined },
  );
  const back = params.order
    ? { href: shop.href("/order", { id: params.order }), label: t("backToOrder", { id: params.order }) }
    : { href: shop.href("/orders", { status: "paid" }), label: t("backToOrders") };
  const hasWork = orderIds.length > 0 && read.data?.orders.length !== 0;
  const leftBox = useLeftBox(view === "pack" ? read.data : undefined);

  return (
    <>
      <div className="grid gap-4 print:hidden">
        <PageHeader
          back={back}
          title={t("title")}
          actions={
            hasWork && (
              <>
                <Segmented
                  label={t("title")}
                  value={view}
                  options={views.map((value) => ({ value, label: t(`view.${value}`) }))}
                  onChange={(next) => update({ view: next })}
                />
                {view !== "pack" && (
                  <Button variant="primary" disabled={!read.data} onClick={() => window.print()}>
                    <Printer />
                    {t("print")}
                  </Button>
                )}
              </>
            )
          }
        />
        {hasWork && !read.outdated && read.data && read.data.leftOut.length > 0 && (
          <Notice tone="warn">{t("leftOut", { ids: read.data.leftOut.join(", ") })}</Notice>
        )}
        {orderIds.length > 0 && !read.outdated && read.data && read.data.waiting.length > 0 && (
          <Notice tone="warn">{t("waiting", { ids: read.data.waiting.join(", ") })}</Notice>
        )}
        {short && view === "pack" && (
          <Notice className="max-w-2xl">
            {t("restWaits", { id: short.orderId })}{" "}
            <a
              className="link"
              target="_blank"
              rel="noopener"
              href={shop.href("/pick", { order: short.orderId, shipment: short.shipmentId })}
            >
              {t("itsSlip")}
            </a>
          </Notice>
        )}
      </div>
      {hasWork && !read.outdated && read.data && view !== "slips" && (
        <Postponed {...read.data} isPrinted={view === "list"} />
      )}
      {leftBox ? (
        leftBox
      ) : hasWork ? (
        <Loaded read={read}>
          {(picking) =>
            view === "pack" ? (
              <Packing
                skus={picking.skus}
                // One that has just shipped goes at once, or the next scan would be counted for it.
                orders={picking.orders.filter(({ id }) => orderIds.includes(id))}
                refresh={read.refetch}
                onShipped={(shipped) => {
                  setShort(shipped.isShort ? shipped : undefined);
                  if (!shipped.goesOn) ticks.keepOnly(ticked.filter((id) => id !== shipped.orderId));
                }}
              />
            ) : view === "slips" ? (
              <PackingSlips slips={picking.orders.map((order) => ({ ...order, lines: order.items ?? order.lines }))} />
            ) : (
              <PickList {...picking} />
            )
          }
        </Loaded>
      ) : (
        <Card>
          {hydrated ? (
            <EmptyState icon={PackageCheck} title={t("emptyTitle")} description={t("emptyHelp")}>
              <ButtonLink href={shop.href("/orders", { status: "paid" })}>{t("paidOrders")}</ButtonLink>
            </EmptyState>
          ) : (
            <LoadingState />
          )}
        </Card>
      )}
    </>
  );
}

/** What there was no room for in one list, or in one parcel. */
function Postponed({ orders, ordersLeft, isPrinted }: Picking & { isPrinted: boolean }): ReactNode {
  const t = useTranslations("picking");
  const notes = orders.flatMap(({ id, later }) =>
    later.length > 0 ? t("linesLeft", { id, count: later.length }) : [],
  );
  if (ordersLeft > 0) notes.push(t("ordersLeft", { count: ordersLeft }));
  return notes.length > 0 && <Notice className={isPrinted ? undefined : "print:hidden"}>{notes.join(" ")}</Notice>;
}
