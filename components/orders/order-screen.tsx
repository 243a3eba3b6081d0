"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useShopAction } from "@/components/data/use-action";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { useTimeFormat } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { useWording } from "@/components/wording/use-wording";
import { holdsStock, type Order } from "@/lib/stock/records/order";
import type { OrderStory } from "@/lib/stock/views/orders";
import { EditOrderDialog } from "./edit-order-dialog";
import { ExtendHoldDialog } from "./extend-hold-dialog";
import { NewParts } from "./new-parts";
import { OrderFacts } from "./order-facts";
import { AsSeen } from "./order-form";
import { OrderLines } from "./order-lines";
import { Shipments } from "./shipments";
import { StepDialog } from "./step-dialog";
import { rowsOf, type Step } from "./step-rows";
import { Timeline } from "./timeline";
import { UndoDialog, type Undoing } from "./undo-dialog";
import { Waits } from "./waits";

const POLL_MS = 3_000;

type Task = Step | "edit" | "extend";

export function OrderScreen(): ReactNode {
  const t = useTranslations("orders");
  const shop = useShop();
  const toast = useToast();
  const [{ id: orderId }] = useUrlParams();
  const read = useRead("order", { orderId }, { pollMs: POLL_MS });
  const [task, setTask] = useState<Task | null>(null);
  const [undoing, setUndoing] = useState<Undoing | null>(null);
  const close = (): void => setTask(null);
  const { order, paymentRefusal } = read.data ?? {};
  const pay = useShopAction("payOrder", { about: `${orderId} ${order?.status} ${paymentRefusal?.code}` });
  const [unpaidId, setUnpaidId] = useState<string>();

  const isPayable = order?.status === "held" || (order?.status === "expired" && !paymentRefusal);
  const steps = order ? stepsOpenTo(order) : [];
  const isWaiting = order?.lines.some(({ waiting }) => waiting);
  const isEditable = order !== undefined && (holdsStock(order.status) || order.status === "expired");
  const isOffered = (each: Task): boolean =>
    each === "edit" ? isEditable : each === "extend" ? isPayable : steps.includes(each);

  async function markPaid(): Promise<void> {
    if (!order) return;
    const result = await pay.run({ orderId: order.id, expectedVersion: order.version });
    if (result.ok) toast(t("pay.done"));
    // Kept apart from the refusal, which goes when the page catches up with the change that caused it.
    setUnpaidId(!result.ok && result.code === "stale_order" ? orderId : undefined);
  }

  function open(next: Task): void {
    pay.reset();
    setUnpaidId(undefined);
    setTask(next);
  }

  return (
    <>
      <PageHeader
        back={{ href: shop.href("/orders"), label: t("title") }}
        title={t("named", { id: orderId ?? "" })}
        description={order && <OrderFacts order={order} />}
        actions={
          order &&
          shop.can("staff") && (
            <>
              {isEditable && <Button onClick={() => open("edit")}>{t("edit.open")}</Button>}
              {isPayable && (
                <Button onClick={() => open("extend")}>{t("extend.open", { status: order.status })}</Button>
              )}
              {order.status === "paid" && !isWaiting && (
                <ButtonLink href={shop.href("/pick", { order: order.id })}>{t("pick")}</ButtonLink>
              )}
              {steps.map((each) => (
                <Button
                  key={each}
                  variant={each === "ship" && !isWaiting ? "primary" : "secondary"}
                  onClick={() => open(each)}
                >
                  {t(each === "ship" && isWaiting ? "waiting.ship" : `${each}.open`)}
                </Button>
              ))}
              {isPayable && (
                <Button variant="primary" busy={pay.pending} onClick={markPaid}>
                  {t("pay.open")}
                </Button>
              )}
            </>
          )
        }
      />
      {order && unpaidId === order.id && order.status !== "paid" && <Notice tone="warn">{t("pay.changed")}</Notice>}
      {pay.refusal?.code !== "stale_order" && <RefusalNotice refusal={pay.refusal} />}
      <Loaded read={read}>
        {(story) => (
          <>
            <Story {...story} onUndo={shop.can("staff") ? setUndoing : undefined} />
            {undoing && <UndoDialog orderId={story.order.id} {...undoing} onClose={() => setUndoing(null)} />}
            {task && (
              <AsSeen story={story} isOffered={isOffered(task)} onClose={close}>
                {(seen) =>
                  task === "edit" ? (
                    <EditOrderDialog story={seen} onClose={close} />
                  ) : task === "extend" ? (
                    <ExtendHoldDialog order={seen.order} onClose={close} />
                  ) : (
                    <StepDialog step={task} story={seen} onClose={close} />
                  )
                }
              </AsSeen>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function stepsOpenTo({ status, lines }: Order): Step[] {
  return (["cancel", "return", "ship"] as const).filter(
    (step) => lines.some((line) => rowsOf(step, line).length > 0) && (step !== "ship" || status === "paid"),
  );
}

function Story({ onUndo, ...story }: OrderStory & { onUndo?: (undoing: Undoing) => void }): ReactNode {
  const t = useTranslations("orders");
  const formatTime = useTimeFormat();
  const wording = useWording();
  const { status, expiresAt, lines, note, shipments } = story.order;
  if (lines.length === 0) return <Notice>{t("neverArrived")}</Notice>;
  const dates = new Map(story.skus.map(({ code, expectedAt }) => [code, expectedAt]));
  const waits = lines.flatMap(({ sku, waiting }) =>
    waiting ? { sku, quantity: waiting, expectedAt: dates.get(sku) } : [],
  );
  return (
    <>
      {waits.length > 0 && (
        <Notice>
          {t("waiting.notice")}
          <Waits waits={waits} />
        </Notice>
      )}
      {expiresAt && (
        <Notice>
          {story.paymentRefusal
            ? t("expiredUnpayable", { at: formatTime(expiresAt), why: wording.refusal(story.paymentRefusal) })
            : t(status === "held" ? "heldUntil" : "expiredAt", { at: formatTime(expiresAt) })}
        </Notice>
      )}
      <NewParts story={story} />
      <div className="grid items-start gap-4 lg:grid-cols-[3fr_2fr]">
        <div className="grid min-w-0 gap-4">
          <Card>
            <CardHeader title={t("items")} />
            <OrderLines {...story} />
          </Card>
          {note && (
            <Card>
              <CardHeader title={t("columns.note")} />
              <CardBody className="wrap-anywhere whitespace-pre-line">{note}</CardBody>
            </Card>
          )}
          {shipments.length > 0 && <Shipments {...story.order} onUndo={onUndo} />}
        </div>
        <Card>
          <CardHeader title={t("timeline")} />
          <CardBody>
            <Timeline {...story} onUndo={onUndo} />
          </CardBody>
        </Card>
      </div>
    </>
  );
}
