"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { payOrderAction } from "@/app/shops/[shopId]/orders/actions";
import { Loaded } from "@/components/data/loaded";
import { useShopAction } from "@/components/data/use-action";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { SaleLink, ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { useTimeFormat } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { useWording } from "@/components/wording/use-wording";
import type { Order } from "@/lib/stock/order";
import { type OrderStory, totalsOf } from "@/lib/stock/views/orders";
import { OrderLines } from "./order-lines";
import { OrderBadges } from "./order-status";
import { STEPS, type Step, StepDialog } from "./step-dialog";
import { Timeline } from "./timeline";

const POLL_MS = 3_000;

export function OrderScreen(): ReactNode {
  const t = useTranslations("orders");
  const shop = useShop();
  const toast = useToast();
  const [{ id: orderId }] = useUrlParams();
  const read = useRead<OrderStory>("order", { orderId }, { pollMs: POLL_MS });
  const [step, setStep] = useState<Step | null>(null);
  const { order, paymentRefusal } = read.data ?? {};
  const pay = useShopAction(payOrderAction, { about: `${orderId} ${order?.status} ${paymentRefusal?.code}` });

  async function markPaid(): Promise<void> {
    if ((await pay.run({ orderId })).ok) toast(t("pay.done"));
  }

  function open(next: Step): void {
    pay.reset();
    setStep(next);
  }

  return (
    <>
      <PageHeader
        back={{ href: shop.href("/orders"), label: t("title") }}
        title={t("named", { id: orderId ?? "" })}
        description={order && <Facts order={order} />}
        actions={
          order &&
          shop.can("staff") && (
            <>
              {stepsOpenTo(order).map((each) => (
                <Button key={each} variant={each === "ship" ? "primary" : "secondary"} onClick={() => open(each)}>
                  {t(`${each}.open`)}
                </Button>
              ))}
              {(order.status === "held" || (order.status === "expired" && !paymentRefusal)) && (
                <Button variant="primary" busy={pay.pending} onClick={markPaid}>
                  {t("pay.open")}
                </Button>
              )}
            </>
          )
        }
      />
      <RefusalNotice refusal={pay.refusal} />
      <Loaded read={read}>
        {(story) => (
          <>
            <Story {...story} />
            {step && <StepDialog step={step} story={story} onClose={() => setStep(null)} />}
          </>
        )}
      </Loaded>
    </>
  );
}

function stepsOpenTo({ status, lines }: Order): Step[] {
  return (["cancel", "return", "ship"] as const).filter(
    (step) => lines.some((line) => STEPS[step].left(line) > 0) && (step !== "ship" || status === "paid"),
  );
}

function Facts({ order: { status, lines, buyer, sale } }: { order: Order }): ReactNode {
  const t = useTranslations();
  return (
    <span className="mt-1.5 flex flex-wrap items-center gap-x-4 gap-y-1">
      <OrderBadges status={status} {...totalsOf(lines)} />
      {buyer !== null && (
        <span>
          {t("orders.buyer")}{" "}
          <ShopLink path="/orders" params={{ q: buyer }}>
            {buyer}
          </ShopLink>
        </span>
      )}
      {sale !== null && (
        <span>
          {t("stock.flashSale")} <SaleLink id={sale} />
        </span>
      )}
    </span>
  );
}

function Story(story: OrderStory): ReactNode {
  const t = useTranslations("orders");
  const formatTime = useTimeFormat();
  const wording = useWording();
  const { status, expiresAt, lines } = story.order;
  if (lines.length === 0) return <Notice>{t("neverArrived")}</Notice>;
  return (
    <>
      {expiresAt && (
        <Notice>
          {story.paymentRefusal
            ? t("expiredUnpayable", { at: formatTime(expiresAt), why: wording.refusal(story.paymentRefusal) })
            : t(status === "held" ? "heldUntil" : "expiredAt", { at: formatTime(expiresAt) })}
        </Notice>
      )}
      <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
        <Card>
          <CardHeader title={t("items")} />
          <OrderLines {...story} />
        </Card>
        <Card>
          <CardHeader title={t("timeline")} />
          <CardBody>
            <Timeline steps={story.steps} />
          </CardBody>
        </Card>
      </div>
    </>
  );
}
