import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { MissesAbove } from "@/components/lines/misses";
import { LineInput, useQuantityCheck } from "@/components/lines/quantity-input";
import { ScanDesk } from "@/components/lines/scan-desk";
import { useSheetAction } from "@/components/lines/use-sheet-action";
import { unitsOf } from "@/components/orders/line-list";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Switch } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useToast } from "@/components/ui/toast";
import { useHydrated } from "@/components/ui/use-hydrated";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { plainAmount } from "@/lib/stock/numbers/decimal";
import { awaited } from "@/lib/stock/records/delivery";
import type { DeliveryView } from "@/lib/stock/views/deliveries";
import { SkuName } from "./parts";
import { typedCost } from "./typed-cost";
import { type Arrived, useReceipt } from "./use-receipt";

export function ReceiveForm({ view, onClose }: { view: DeliveryView; onClose: () => void }): ReactNode {
  const t = useTranslations("deliveries");
  const common = useTranslations();
  const toast = useToast();
  const { delivery, steps } = view;
  const { sheet, entry, arrivedOf } = useReceipt(delivery);
  const receive = useSheetAction(sheet, useShopAction("receiveDelivery"));
  const locked = sheet.sent !== undefined;
  const lines = sheet.tallies.flatMap(({ sku, text, damaged, cost }) => {
    const line = { sku: sku.code, quantity: unitsIn(text), damaged: unitsIn(damaged) };
    return line.quantity > 0 ? { ...line, unitCost: typedCost(cost).unitCost } : [];
  });
  const units = unitsOf(lines);

  function finish(received: number): void {
    toast(t("receive.done", { units: received }));
    sheet.replace(undefined);
    entry.dismissReport();
    // A scan that came too late for this receipt is for the next.
    if (!entry.hasMisses()) onClose();
  }

  // The history tells what became of a receipt whose answer was lost.
  const applied = steps.find(({ reference }) => locked && reference === sheet.sent?.receipt.id)?.units;
  const finishApplied = useEffectEvent(finish);
  useEffect(() => {
    if (applied !== undefined) finishApplied(applied);
  }, [applied]);

  // A delivery closes with its last receipt. That is news only to someone who has entered units that are not in it.
  const isClosed = useHydrated() && delivery.status === "closed" && !locked && applied === undefined;
  const isEmpty = units + entry.misses.length === 0;
  const leave = useEffectEvent(onClose);
  useEffect(() => {
    if (isClosed && isEmpty) leave();
  }, [isClosed, isEmpty]);

  function fillIn(): void {
    const short = delivery.lines.filter((line) => unitsIn(arrivedOf(line).text) < awaited(line));
    sheet.put(short.map((line) => ({ ...arrivedOf(line), text: `${awaited(line)}` })));
  }

  function describe({ sku, text, damaged }: Arrived): string {
    const line = delivery.lines.find((each) => each.sku === sku.code);
    const left = line ? awaited(line) : 0;
    return t("receive.scanned", { sku: sku.code, count: unitsIn(text), left, damaged: unitsIn(damaged) });
  }

  return (
    <>
      {isClosed && units > 0 && <Notice tone="warn">{t("receive.closed", { units })}</Notice>}
      <Card>
        <CardHeader
          title={t("receive.title")}
          description={t("receive.help")}
          actions={
            <Button size="sm" disabled={locked} onClick={fillIn}>
              {t("receive.fillIn")}
            </Button>
          }
        />
        <CardBody>
          <ScanDesk entry={entry} describe={describe}>
            <Switch
              label={t("receive.asDamaged")}
              className="sm:h-9"
              checked={sheet.details?.scansDamaged ?? false}
              onChange={({ target }) => sheet.setDetails({ scansDamaged: target.checked })}
            />
          </ScanDesk>
        </CardBody>
      </Card>
      <WriteForm
        action={receive}
        input={() => ({ deliveryId: delivery.id, receipt: { id: newId(), lines } })}
        onDone={() => finish(units)}
        submitLabel={t("receive.submit", { units })}
        disabled={!locked && (units === 0 || !entry.isSettled)}
        onlyByButton
        onCancel={onClose}
        cancelLabel={t("receive.later")}
      >
        <Card>
          <Table label={t("lines")}>
            <thead>
              <tr>
                <Th>{common("stock.sku")}</Th>
                {([delivery.from ? "sent" : "ordered", "received"] as const).map((column) => (
                  <Th key={column} numeric className="max-sm:hidden">
                    {t(column)}
                  </Th>
                ))}
                <Th numeric>{t("left")}</Th>
                <Th numeric>{t("receive.arrived")}</Th>
                <Th numeric>{t("receive.damaged")}</Th>
                {!delivery.from && (
                  <Th numeric className="max-md:hidden">
                    {t("unitCost")}
                  </Th>
                )}
              </tr>
            </thead>
            <tbody>
              {delivery.lines.map((line) => (
                <ReceiveRow
                  key={line.sku}
                  line={line}
                  isTransfer={delivery.from !== null}
                  arrived={arrivedOf(line)}
                  onChange={(change) => sheet.put([{ ...arrivedOf(line), ...change }])}
                />
              ))}
            </tbody>
          </Table>
        </Card>
        <MissesAbove misses={entry.misses} />
      </WriteForm>
    </>
  );
}

interface ReceiveRowProps {
  line: DeliveryView["delivery"]["lines"][number];
  isTransfer: boolean;
  arrived: Arrived;
  onChange: (change: Partial<Arrived>) => void;
}

function ReceiveRow({ line, isTransfer, arrived, onChange }: ReceiveRowProps): ReactNode {
  const t = useTranslations("deliveries");
  const format = useFormatter();
  const { sku, name, quantity, received, unitCost } = line;
  const problemOf = useQuantityCheck();
  const costError = useTranslations("lines.error");
  const [units, left] = [unitsIn(arrived.text), awaited(line)];
  const over = units - left;
  const costProblem = typedCost(arrived.cost).problem;
  return (
    <Tr className="align-top">
      <Td className="w-full py-2">
        <SkuName sku={sku} name={name} linked={false} />
        <div className="text-muted text-xs sm:hidden">{t("receive.soFar", { received, quantity })}</div>
      </Td>
      {[quantity, received].map((count, column) => (
        <Td key={column} numeric className="pt-4 max-sm:hidden">
          {format.number(count)}
        </Td>
      ))}
      <Td numeric className="pt-4">
        {format.number(left)}
      </Td>
      <Td numeric className="py-2">
        <LineInput
          label={t("receive.arrivedOf", { sku })}
          className="w-16 sm:w-24"
          value={arrived.text}
          error={problemOf(arrived.text, { min: 0, max: isTransfer ? left : undefined })}
          onText={(text) => onChange({ text })}
        />
        {!isTransfer && over > 0 && <p className="mt-0.5 text-warn text-xs">{t("over", { count: over })}</p>}
      </Td>
      <Td numeric className="py-2">
        <LineInput
          label={t("receive.damagedOf", { sku })}
          className="w-16 sm:w-24"
          value={arrived.damaged}
          error={problemOf(arrived.damaged, { min: 0, max: units })}
          onText={(text) => onChange({ damaged: text })}
        />
      </Td>
      {!isTransfer && (
        <Td numeric className="py-2 max-md:hidden">
          <LineInput
            label={t("costOf", { sku })}
            className="w-28"
            inputMode="decimal"
            placeholder={unitCost && plainAmount(unitCost)}
            value={arrived.cost}
            error={costProblem && costError(costProblem)}
            onText={(text) => onChange({ cost: text })}
          />
        </Td>
      )}
    </Tr>
  );
}
