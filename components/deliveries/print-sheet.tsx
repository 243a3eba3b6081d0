import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { unitsOf } from "@/components/orders/line-list";
import { useShop } from "@/components/shell/shop";
import { Time } from "@/components/ui/time";
import { useMoney } from "@/components/ui/use-money";
import { totalCost, worthOf } from "@/lib/stock/numbers/decimal";
import type { DraftContent, NamedSku } from "@/lib/stock/views/deliveries";
import { Expected, UnitCost } from "./parts";

const FIGURE = "whitespace-nowrap text-right";

interface Printed extends Omit<DraftContent, "lines"> {
  id: string;
  /** A draft has none. */
  createdAt?: string;
  lines: (NamedSku & { quantity: number; unitCost?: string | null })[];
}

/** On paper only: the order for the supplier, or the list that goes with a transfer. */
export function PrintSheet({ order, currency }: { order: Printed; currency: string }): ReactNode {
  const t = useTranslations("deliveries");
  const format = useFormatter();
  const money = useMoney(currency);
  const { nameOf } = useLocations();
  const { id, from, to, supplier, createdAt, expectedAt, note, lines } = order;
  const hasCodes = lines.some(({ supplierCode }) => supplierCode);
  const hasCosts = lines.some(({ unitCost }) => unitCost);
  const facts: [string, ReactNode][] = [
    from ? [t("from"), nameOf(from)] : [t("supplier"), supplier],
    [t("to"), `${useShop().name} · ${nameOf(to)}`],
    [t("date"), createdAt && <Time key="date" at={createdAt} style="date" />],
    [t("expected"), expectedAt && <Expected at={expectedAt} />],
  ];
  return (
    <article className="wrap-anywhere hidden print:block">
      <p className="font-semibold text-2xl">
        {t(from ? "transfer" : "purchaseOrder")} {id}
        {!createdAt && ` · ${t("status.draft")}`}
      </p>
      <dl className="my-6 grid grid-cols-[auto_1fr] gap-x-6 gap-y-1">
        {facts.map(
          ([label, value]) =>
            value && (
              <div key={label} className="contents">
                <dt className="text-muted">{label}</dt>
                <dd>{value}</dd>
              </div>
            ),
        )}
      </dl>
      <table className="w-full text-left **:[td,th]:py-1.5 **:[td,th]:pr-3">
        <thead>
          <tr>
            <th className={hasCodes ? "w-1/5" : "w-1/4"}>{t("header.sku")}</th>
            {hasCodes && <th className="w-1/5">{t("header.supplierCode")}</th>}
            <th>{t("header.name")}</th>
            <th className={FIGURE}>{t("header.quantity")}</th>
            {hasCosts && <th className={FIGURE}>{t("unitCost")}</th>}
            {hasCosts && <th className={FIGURE}>{t("amount")}</th>}
          </tr>
        </thead>
        <tbody className="tabular-nums">
          {lines.map(({ sku, name, supplierCode, quantity, unitCost }) => (
            <tr key={`${sku}\n${unitCost}`} className="break-inside-avoid border-t">
              <td>{sku}</td>
              {hasCodes && <td>{supplierCode}</td>}
              <td>{name}</td>
              <td className={FIGURE}>{format.number(quantity)}</td>
              {hasCosts && (
                <td className={FIGURE}>
                  <UnitCost cost={unitCost} money={money} />
                </td>
              )}
              {hasCosts && <td className={FIGURE}>{unitCost && money.each(worthOf(quantity, unitCost))}</td>}
            </tr>
          ))}
          <tr className="border-ink border-t font-semibold">
            <td colSpan={hasCodes ? 3 : 2}>{t("total")}</td>
            <td className={FIGURE}>{format.number(unitsOf(lines))}</td>
            {hasCosts && <td />}
            {hasCosts && <td className={FIGURE}>{money.sum(totalCost(lines))}</td>}
          </tr>
        </tbody>
      </table>
      {note && <p className="mt-6 whitespace-pre-line">{note}</p>}
    </article>
  );
}
