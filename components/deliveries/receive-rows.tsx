import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LineInput, useQuantityCheck } from "@/components/lines/quantity-input";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { totalsOf } from "@/lib/stock/views/deliveries";
import { paidLines, usualCost, usualFree } from "@/lib/stock/views/receiving";
import { CostInput } from "./cost-input";
import { SkuName } from "./parts";
import type { Arrived, ReceiptRow } from "./use-receipt";

interface Columns {
  isTransfer: boolean;
  showsFree: boolean;
  onChange: (arrived: Arrived) => void;
}

export function ReceiveRows({ rows, ...columns }: Columns & { rows: ReceiptRow[] }): ReactNode {
  const t = useTranslations("deliveries");
  const { isTransfer, showsFree } = columns;
  return (
    <Table label={t("lines")} className={isTransfer ? undefined : "max-md:[&_tr>:nth-last-child(2)]:pr-4"}>
      <thead>
        <tr>
          <Th>{t("header.sku")}</Th>
          {([isTransfer ? "sent" : "ordered", "received"] as const).map((column) => (
            <Th key={column} numeric className="max-sm:hidden">
              {t(column)}
            </Th>
          ))}
          <Th numeric className={showsFree ? "max-sm:hidden" : undefined}>
            {t("left")}
          </Th>
          <Th numeric>{t("receive.arrived")}</Th>
          <Th numeric>{t("receive.damaged")}</Th>
          {showsFree && <Th numeric>{t("free")}</Th>}
          {!isTransfer && (
            <Th numeric className="max-md:hidden">
              {t("unitCost")}
            </Th>
          )}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Row key={row.arrived.sku.key} {...row} {...columns} />
        ))}
      </tbody>
    </Table>
  );
}

function Row({ own, arrived, isTransfer, showsFree, onChange }: ReceiptRow & Columns): ReactNode {
  const t = useTranslations("deliveries");
  const format = useFormatter();
  const problemOf = useQuantityCheck();
  const { code: sku, name } = arrived.sku;
  const { ordered, received, left } = totalsOf(own);
  const [units, paid] = [unitsIn(arrived.text), paidLines(own)];
  const isTakenOff = own.length === 0 && units > 0;
  const free = ordered - totalsOf(paid).ordered;
  const edit = (changes: Partial<Arrived>): void => onChange({ ...arrived, ...changes });
  return (
    <Tr className="align-top">
      <Td className="w-full py-2">
        <SkuName sku={sku} name={name} linked={false} />
        <div className="text-muted text-xs sm:hidden">{t("receive.soFar", { received, quantity: ordered })}</div>
        {free > 0 && <div className="text-muted text-xs">{t("receive.orderedFree", { free })}</div>}
      </Td>
      {[ordered, received, left].map((count, column) => (
        <Td key={column} numeric className={column < 2 || showsFree ? "pt-4 max-sm:hidden" : "pt-4"}>
          {format.number(count)}
        </Td>
      ))}
      <Td numeric className="py-2">
        <LineInput
          label={t("receive.arrivedOf", { sku })}
          className="w-16 sm:w-24"
          value={arrived.text}
          error={
            isTakenOff ? t("receive.takenOff") : problemOf(arrived.text, { min: 0, max: isTransfer ? left : undefined })
          }
          onText={(text) => edit({ text })}
        />
        {!isTransfer && !isTakenOff && units > left && (
          <p className="mt-0.5 text-warn text-xs">{t("over", { count: units - left })}</p>
        )}
      </Td>
      <Td numeric className="py-2">
        <LineInput
          label={t("receive.damagedOf", { sku })}
          className="w-16 sm:w-24"
          value={arrived.damaged}
          error={problemOf(arrived.damaged, { min: 0, max: units })}
          onText={(damaged) => edit({ damaged })}
        />
      </Td>
      {showsFree && (
        <Td numeric className="py-2">
          {paid[0] && (
            <LineInput
              label={t("receive.freeOf", { sku })}
              className="w-14 sm:w-24"
              placeholder={`${usualFree(own, units)}`}
              value={arrived.free ?? ""}
              error={problemOf(arrived.free ?? "", { min: 0, max: units })}
              onText={(text) => edit({ free: text })}
            />
          )}
        </Td>
      )}
      {!isTransfer && (
        <Td numeric className="py-2 max-md:hidden">
          <CostInput
            sku={sku}
            className="w-28"
            usual={usualCost(own)}
            value={arrived.cost}
            onText={(cost) => edit({ cost })}
          />
        </Td>
      )}
    </Tr>
  );
}
