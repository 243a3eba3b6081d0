"use client";

import { PackageCheck, Pencil, Printer } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { ExportMenu } from "@/components/files/export-menu";
import { type Filled, OrdersFilled } from "@/components/orders/orders-filled";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { Stat, Stats } from "@/components/ui/stat";
import { Time } from "@/components/ui/time";
import { useMoney } from "@/components/ui/use-money";
import { useWording } from "@/components/wording/use-wording";
import { totalCost } from "@/lib/stock/numbers/decimal";
import { type DeliveryStep, type DeliveryView, totalsOf } from "@/lib/stock/views/deliveries";
import { AmendForm } from "./amend-form";
import { CloseDialog } from "./close-dialog";
import { DeliveryLines } from "./delivery-lines";
import { DeliveryBadge, Expected, useRoute } from "./parts";
import { PrintSheet } from "./print-sheet";
import { ReceiptsCard } from "./receipts-card";
import { ReceiveForm } from "./receive-form";

/** Two people may be receiving it. */
const POLL_MS = 3_000;

export function DeliveryScreen({ id }: { id: string }): ReactNode {
  const pollMs = (view?: DeliveryView): number | false => view?.delivery.status === "open" && POLL_MS;
  const read = useRead("delivery", { id }, { pollMs });
  const t = useTranslations("deliveries");
  const back = { href: useShop().href("/deliveries"), label: t("title") };
  return (
    <>
      {!read.data && <PageHeader title={id || t("delivery")} back={back} />}
      <Loaded read={read}>
        {(view) => (
          <>
            <div className="grid grid-cols-1 gap-4 print:hidden">
              <Details view={view} refresh={read.refetch} />
            </div>
            <PrintSheet order={view.delivery} currency={view.currency} />
          </>
        )}
      </Loaded>
    </>
  );
}

function Details({ view, refresh }: { view: DeliveryView; refresh: () => Promise<unknown> }): ReactNode {
  const t = useTranslations("deliveries");
  const format = useFormatter();
  const shop = useShop();
  const money = useMoney(view.currency);
  const [{ receive, amend }, update] = useUrlParams();
  const [closing, setClosing] = useState(false);
  const [filled, setFilled] = useState<Filled>();
  const { delivery, steps } = view;
  const { id, from, status, lines, expectedAt, note } = delivery;
  const totals = totalsOf(lines);
  const mayChange = status === "open" && shop.can("staff");
  const receiving = Boolean(receive) && shop.can("staff");
  const mayAmend = shop.can("staff") && (status === "open" || !from);
  const amending = Boolean(amend) && mayAmend;

  return (
    <>
      <PageHeader
        title={
          <span className="flex flex-wrap items-center gap-x-3">
            {id}
            <DeliveryBadge delivery={{ ...delivery, ...totals }} />
          </span>
        }
        description={
          <>
            {useRoute()(delivery)}
            {expectedAt && <> · {t.rich("expectedOn", { day: () => <Expected at={expectedAt} /> })}</>}
          </>
        }
        back={{ href: shop.href("/deliveries"), label: t("title") }}
        actions={
          !receiving &&
          !amending && (
            <>
              <Button onClick={() => window.print()}>
                <Printer />
                {t("print")}
              </Button>
              {!from && <ExportMenu name="delivery-export" params={{ id }} />}
              {mayAmend && (
                <Button onClick={() => update({ amend: 1 })}>
                  <Pencil />
                  {t(from ? "amend.openTransfer" : "amend.open")}
                </Button>
              )}
              {mayChange && <Button onClick={() => setClosing(true)}>{t("close.open")}</Button>}
              {mayChange && (
                <Button variant="primary" onClick={() => update({ receive: 1 })}>
                  <PackageCheck />
                  {t("receive.open")}
                </Button>
              )}
            </>
          )
        }
      />
      {/* A later correction may have made it untrue. */}
      {filled && delivery.version <= filled.delivery.version && <OrdersFilled {...filled} />}
      {amending ? (
        <AmendForm view={view} refresh={refresh} onClose={() => update({ amend: undefined })} />
      ) : receiving ? (
        <ReceiveForm
          view={view}
          refresh={refresh}
          onReceived={setFilled}
          onClose={() => update({ receive: undefined })}
        />
      ) : (
        <>
          <Stats>
            <Stat label={t(from ? "sent" : "ordered")} value={format.number(totals.ordered)} />
            <Stat label={t("received")} value={format.number(totals.received)} />
            <Stat
              label={t(status === "open" ? "left" : `fate.${delivery.missing ?? "never"}`)}
              value={format.number(totals.left)}
            />
            {lines.some(({ unitCost }) => unitCost) && <Stat label={t("total")} value={money.sum(totalCost(lines))} />}
          </Stats>
          {mayAmend && status !== "open" && <p className="text-muted">{t("amend.lateExtra")}</p>}
          {note && <p className="wrap-anywhere whitespace-pre-line text-muted">{note}</p>}
          <Card>
            <DeliveryLines view={view} />
          </Card>
          <ReceiptsCard view={view} />
          <Steps steps={steps} />
        </>
      )}
      {closing && <CloseDialog view={view} left={totals.left} onClose={() => setClosing(false)} />}
    </>
  );
}

function Steps({ steps }: { steps: DeliveryStep[] }): ReactNode {
  const t = useTranslations("deliveries");
  const wording = useWording();
  return (
    <Card>
      <CardHeader title={t("history")} />
      <CardBody>
        <ol aria-label={t("history")} className="grid gap-3">
          {steps.map(({ seq, at, actor, type, skus, units, damaged, expectedAt, turned }) => (
            <li key={seq}>
              {t(`step.${type}`, { skus, units, damaged })}
              {expectedAt && <> · {t.rich("expectedOn", { day: () => <Expected at={expectedAt} /> })}</>}
              {turned && type !== "received" && ` · ${t(`turned.${turned}`)}`}
              <p className="wrap-anywhere text-muted text-xs">
                <Time at={at} /> · {wording.actor(actor)}
              </p>
            </li>
          ))}
        </ol>
      </CardBody>
    </Card>
  );
}
