import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { WriteForm } from "@/components/data/write-form";
import { MissesAbove } from "@/components/lines/misses";
import { ScanDesk } from "@/components/lines/scan-desk";
import { useSheetAction } from "@/components/lines/use-sheet-action";
import { unitsOf } from "@/components/orders/line-list";
import type { Filled } from "@/components/orders/orders-filled";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Switch } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { useHydrated } from "@/components/ui/use-hydrated";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { type DeliveryView, totalsOf } from "@/lib/stock/views/deliveries";
import { doubtsAbout, paidLines, splitArrival } from "@/lib/stock/views/receiving";
import { Questions, Rivals } from "./receive-questions";
import { ReceiveRows } from "./receive-rows";
import { type Arrived, arrivalOf, useReceipt } from "./use-receipt";
import { useWhenApplied } from "./use-when-applied";

interface ReceiveFormProps {
  view: DeliveryView;
  refresh: () => Promise<unknown>;
  onReceived: (filled: Filled) => void;
  onClose: () => void;
}

export function ReceiveForm({ view, refresh, onReceived, onClose }: ReceiveFormProps): ReactNode {
  const t = useTranslations("deliveries.receive");
  const toast = useToast();
  const { delivery } = view;
  const { sheet, entry, rows, rivals, startOver } = useReceipt(view);
  const receive = useSheetAction(sheet, useShopAction("receiveDelivery"), { refresh });
  const [asking, setAsking] = useState(false);
  const form = useRef<HTMLFormElement>(null);
  const isConfirmed = useRef(false);
  const locked = sheet.sent !== undefined;

  const entered = rows
    .map(({ own, arrived }) => ({ own, sku: arrived.sku.code, arrival: arrivalOf(arrived) }))
    .filter(({ arrival }) => arrival.quantity > 0);
  const units = unitsOf(entered.map(({ arrival }) => arrival));
  const doubts = entered.flatMap(({ own, sku, arrival }) =>
    doubtsAbout(own, arrival).map((doubt) => ({ ...doubt, sku })),
  );
  const hasQuestions = rivals.length + doubts.length > 0 && delivery.status === "open";
  // Someone else got in between this screen's last look and its receipt.
  const wasOvertaken = receive.refusal?.code === "stale_delivery";

  function input(): WriteInput<"receiveDelivery"> | undefined {
    const mustAsk = hasQuestions && !isConfirmed.current;
    setAsking(mustAsk);
    if (mustAsk) return undefined;
    const lines = entered.flatMap(({ own, sku, arrival }) =>
      splitArrival(own, arrival).map((line) => ({ sku, ...line })),
    );
    return { deliveryId: delivery.id, receipt: { id: newId(), lines, expectedVersion: delivery.version } };
  }

  function confirm(): void {
    stopAsking();
    isConfirmed.current = true;
    form.current?.requestSubmit();
    isConfirmed.current = false;
  }

  function stopAsking(): void {
    setAsking(false);
    receive.reset();
  }

  function leave(seen: string | null): void {
    startOver(seen);
    // A scan that came too late for this receipt is for the next.
    if (!entry.hasMisses()) onClose();
  }

  function finish(id: string | null, received: number): void {
    toast(t("done", { units: received }));
    leave(id);
  }

  function discard(): void {
    stopAsking();
    leave(view.receipts[0]?.id ?? null);
  }

  useWhenApplied(view, receive.pending ? undefined : sheet.sent?.receipt.id, (step) =>
    finish(step.reference, step.units),
  );

  // A delivery closes with its last receipt. That is news only to someone who has entered units that are not in it.
  const isClosed = useHydrated() && delivery.status === "closed" && !locked && !receive.pending;
  const isEmpty = units + entry.misses.length === 0;
  const close = useEffectEvent(onClose);
  useEffect(() => {
    if (isClosed && isEmpty) close();
  }, [isClosed, isEmpty]);

  function fillIn(): void {
    const short = rows.filter(({ own, arrived }) => unitsIn(arrived.text) < totalsOf(own).left);
    sheet.put(short.map(({ own, arrived }) => ({ ...arrived, text: `${totalsOf(own).left}` })));
  }

  function describe({ sku, text, damaged }: Arrived): string {
    const { left } = totalsOf(delivery.lines.filter(({ key }) => key === sku.key));
    return t("scanned", { sku: sku.code, count: unitsIn(text), left, damaged: unitsIn(damaged) });
  }

  const hasFree = rows.some(
    ({ own, arrived }) => arrived.free || (paidLines(own)[0] && paidLines(own).length < own.length),
  );
  const showsFree = hasFree || Boolean(sheet.details?.showsFree);
  const isUnsettled = units === 0 || !entry.isSettled;

  return (
    <>
      {!locked && units > 0 && (isClosed || rivals[0]) && (
        <Notice tone="warn">
          <Rivals rivals={rivals} />
          {isClosed && <p>{t("closed", { units })}</p>}
          {isClosed && !delivery.from && <p>{t("closedHelp")}</p>}
          <Button size="sm" className="mt-2 text-ink" onClick={discard}>
            {t("discard")}
          </Button>
        </Notice>
      )}
      <Card>
        <CardHeader
          title={t("title")}
          description={t(showsFree ? "helpWithFree" : "help")}
          actions={
            <>
              {!delivery.from && !showsFree && (
                <Button
                  size="sm"
                  disabled={locked}
                  onClick={() => sheet.setDetails({ ...sheet.details, showsFree: true })}
                >
                  {t("someFree")}
                </Button>
              )}
              <Button size="sm" disabled={locked} onClick={fillIn}>
                {t("fillIn")}
              </Button>
            </>
          }
        />
        <CardBody>
          <ScanDesk entry={entry} describe={describe}>
            <Switch
              label={t("asDamaged")}
              className="sm:h-9"
              checked={sheet.details?.scansDamaged ?? false}
              onChange={({ target }) => sheet.setDetails({ ...sheet.details, scansDamaged: target.checked })}
            />
          </ScanDesk>
        </CardBody>
      </Card>
      <WriteForm
        ref={form}
        action={receive}
        input={input}
        explained={wasOvertaken && (hasQuestions || isClosed)}
        onDone={(answer, { receipt }) => {
          onReceived(answer);
          finish(receipt.id, units);
        }}
        submitLabel={t("submit", { units })}
        disabled={!locked && (isUnsettled || isClosed)}
        onlyByButton
        onCancel={onClose}
        cancelLabel={t("later")}
      >
        <Card>
          <ReceiveRows
            rows={rows}
            isTransfer={delivery.from !== null}
            showsFree={showsFree}
            onChange={(arrived) => sheet.put([arrived])}
          />
        </Card>
        <MissesAbove misses={entry.misses} />
      </WriteForm>
      {(asking || wasOvertaken) && hasQuestions && (
        <Questions
          {...{ rivals, doubts, units }}
          currency={view.currency}
          disabled={isUnsettled}
          onConfirm={confirm}
          onDiscard={discard}
          onClose={stopAsking}
        />
      )}
    </>
  );
}
