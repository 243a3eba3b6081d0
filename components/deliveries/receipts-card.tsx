import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useMoney } from "@/components/ui/use-money";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { useWording } from "@/components/wording/use-wording";
import { totalCost, worthOf } from "@/lib/stock/numbers/decimal";
import type { ReceiptLine } from "@/lib/stock/records/delivery";
import type { DeliveryView, ListedReceipt } from "@/lib/stock/views/deliveries";
import { isClosedShort } from "@/lib/stock/views/delivery-mends";
import { CorrectDialog } from "./correct-dialog";
import { SkuName, UnitCost } from "./parts";
import { useReceiptLines } from "./use-receipt-lines";

const AT_A_TIME = 20;

export function ReceiptsCard({ view }: { view: DeliveryView }): ReactNode {
  const t = useTranslations("deliveries.receipts");
  const [shown, setShown] = useState(AT_A_TIME);
  const { receipts } = view;
  if (receipts.length === 0) return null;
  return (
    <Card>
      <CardHeader title={t("title")} />
      <ol aria-label={t("title")} className="divide-y">
        {receipts.slice(0, shown).map((receipt) => (
          <Receipt key={receipt.id} view={view} receipt={receipt} />
        ))}
      </ol>
      {receipts.length > shown && (
        <div className="border-t p-2">
          <Button variant="ghost" size="sm" onClick={() => setShown(shown + AT_A_TIME)}>
            {t("earlier")}
          </Button>
        </div>
      )}
    </Card>
  );
}

function Receipt({ view, receipt }: { view: DeliveryView; receipt: ListedReceipt }): ReactNode {
  const t = useTranslations("deliveries.receipts");
  const wording = useWording();
  const money = useMoney(view.currency);
  const [wanted, setWanted] = useState(false);
  const [correcting, setCorrecting] = useState(false);
  const { delivery } = view;
  const { lines, refusal } = useReceiptLines(delivery.id, receipt, wanted);
  const { at, actor, units, correctedAt } = receipt;
  // What such a transfer never delivered has been recorded as lost, or put back.
  const mayCorrect = useShop().can("staff") && !(delivery.from && isClosedShort(delivery));
  return (
    <li>
      <div className="flex items-start justify-between gap-2 px-4 py-3">
        <div className="min-w-0">
          <p className="font-medium">
            {units === null ? t("one") : t("units", { units })}
            {lines?.[0] && lines.every(({ unitCost }) => unitCost) && ` · ${money.sum(totalCost(lines))}`}
          </p>
          <p className="wrap-anywhere text-muted text-xs">
            <Time at={at} /> · {wording.actor(actor)}
            {correctedAt && <> · {t.rich("corrected", { at: () => <Time at={correctedAt} /> })}</>}
          </p>
        </div>
        <div className="flex flex-wrap justify-end gap-2">
          {!lines && (
            <Button size="sm" busy={wanted && !refusal} onClick={() => setWanted(true)}>
              {t("showLines")}
            </Button>
          )}
          {mayCorrect && (
            <Button size="sm" onClick={() => setCorrecting(true)}>
              {t("correct")}
            </Button>
          )}
        </div>
      </div>
      {!lines && <RefusalNotice refusal={refusal} className="mx-4 mb-3" />}
      {lines?.[0] && <Lines view={view} lines={lines} />}
      {correcting && <CorrectDialog view={view} receipt={receipt} onClose={() => setCorrecting(false)} />}
    </li>
  );
}

function Lines({ view: { delivery, currency }, lines }: { view: DeliveryView; lines: ReceiptLine[] }): ReactNode {
  const t = useTranslations("deliveries");
  const format = useFormatter();
  const money = useMoney(currency);
  const names = new Map(delivery.lines.map(({ sku, name }) => [sku, name]));
  const hasCosts = lines.some(({ unitCost }) => unitCost);
  return (
    <Table label={t("receipts.one")}>
      <thead>
        <tr>
          <Th className="w-full">{t("header.sku")}</Th>
          <Th numeric>{t("receive.arrived")}</Th>
          {hasCosts && (
            <Th numeric className="max-sm:pr-4 sm:min-w-28">
              {t("receipts.paid")}
            </Th>
          )}
          {hasCosts && (
            <Th numeric className="min-w-28 max-sm:hidden">
              {t("amount")}
            </Th>
          )}
        </tr>
      </thead>
      <tbody>
        {lines.map(({ sku, quantity, damaged, unitCost }) => (
          <Tr key={`${sku}\n${unitCost}`}>
            <Td className="py-1.5">
              <SkuName sku={sku} name={names.get(sku) ?? ""} />
            </Td>
            <Td numeric>
              {format.number(quantity)}
              {damaged > 0 && <div className="text-muted text-xs">{t("receipts.damaged", { damaged })}</div>}
            </Td>
            {hasCosts && (
              <Td numeric className="max-sm:pr-4">
                <UnitCost cost={unitCost} money={money} />
              </Td>
            )}
            {hasCosts && (
              <Td numeric className="max-sm:hidden">
                {unitCost && money.sum(worthOf(quantity, unitCost))}
              </Td>
            )}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
