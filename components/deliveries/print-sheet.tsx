import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { Time } from "@/components/ui/time";
import { useMoney } from "@/components/ui/use-money";
import { totalCost, worthOf } from "@/lib/stock/numbers/decimal";
import { type DeliveryView, totalsOf } from "@/lib/stock/views/deliveries";
import { Expected } from "./parts";

/** On paper only: the order for the supplier, or the list that goes with a transfer. */
export function PrintSheet({ view: { delivery, currency } }: { view: DeliveryView }): ReactNode {
  const t = useTranslations("deliveries");
  const format = useFormatter();
  const money = useMoney(currency);
  const { nameOf } = useLocations();
  const { id, from, to, supplier, createdAt, expectedAt, note, lines } = delivery;
  const hasCosts = lines.some(({ unitCost }) => unitCost);
  const facts: [string, ReactNode][] = [
    from ? [t("from"), nameOf(from)] : [t("supplier"), supplier],
    [t("to"), `${useShop().name} · ${nameOf(to)}`],
    [t("date"), <Time key="date" at={createdAt} style="date" />],
    [t("expected"), expectedAt && <Expected at={expectedAt} />],
  ];
  return (
    <article className="wrap-anywhere hidden print:block">
      <p className="font-semibold text-2xl">
        {t(from ? "transfer" : "purchaseOrder")} {id}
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
      <table className="w-full text-left **:[td,th]:py-1.5 **:[td,th]:pr-3 [&_:is(td,th):nth-child(n+3)]:whitespace-nowrap [&_:is(td,th):nth-child(n+3)]:text-right">
        <thead>
          <tr>
            <th className="w-1/4">{t("header.sku")}</th>
            <th>{t("header.name")}</th>
            <th>{t("header.quantity")}</th>
            {hasCosts && <th>{t("unitCost")}</th>}
            {hasCosts && <th>{t("amount")}</th>}
          </tr>
        </thead>
        <tbody className="tabular-nums">
          {lines.map(({ sku, name, quantity, unitCost }) => (
            <tr key={sku} className="break-inside-avoid border-t">
              <td>{sku}</td>
              <td>{name}</td>
              <td>{format.number(quantity)}</td>
              {hasCosts && <td>{unitCost && money.each(unitCost)}</td>}
              {hasCosts && <td>{unitCost && money.each(worthOf(quantity, unitCost))}</td>}
            </tr>
          ))}
          <tr className="border-ink border-t font-semibold">
            <td>{t("total")}</td>
            <td />
            <td>{format.number(totalsOf(lines).ordered)}</td>
            {hasCosts && <td />}
            {hasCosts && <td>{money.sum(totalCost(lines))}</td>}
          </tr>
        </tbody>
      </table>
      {note && <p className="mt-6 whitespace-pre-line">{note}</p>}
    </article>
  );
}
