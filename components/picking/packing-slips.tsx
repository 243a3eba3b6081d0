import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShop } from "@/components/shell/shop";
import { Card } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import type { PickOrder, SlipLine } from "@/lib/stock/picking";

export interface Slip extends Pick<PickOrder, "id" | "createdAt" | "buyer" | "note" | "later"> {
  /** In the parcel. */
  lines: SlipLine[];
  toFollow?: SlipLine[];
}

/** A page for each parcel. It goes to the buyer, so it says nothing of locations or bins. */
export function PackingSlips({ slips }: { slips: Slip[] }): ReactNode {
  return (
    <div className="grid max-w-3xl gap-4 print:block print:max-w-none">
      {slips.map((slip) => (
        <Card
          key={slip.id}
          className="not-last:break-after-page print:overflow-visible print:border-0 print:shadow-none"
        >
          <SlipPage {...slip} />
        </Card>
      ))}
    </div>
  );
}

function SlipPage({ id, createdAt, buyer, note, lines, toFollow = [], later }: Slip): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  return (
    <article aria-label={t("picking.slipOf", { id })} className="wrap-anywhere grid gap-4 p-4 sm:p-6">
      <header className="flex flex-wrap justify-between gap-x-6 gap-y-2">
        <div>
          <h2 className="font-semibold text-lg">{t("orders.named", { id })}</h2>
          <p className="text-muted">
            <Time at={createdAt} />
          </p>
          {buyer && <p>{buyer}</p>}
        </div>
        <div className="sm:text-right">
          <p className="font-semibold text-lg">{shop.name}</p>
          <p className="text-muted">{t("picking.slip")}</p>
        </div>
      </header>
      <Items heading={t("picking.item")} lines={lines} />
      {toFollow.length > 0 && <Items heading={t("picking.toFollow")} lines={toFollow} />}
      {later.length > 0 && <p className="border-t pt-3">{t("picking.slipFollows", { count: later.length })}</p>}
      {note && <p className="whitespace-pre-line border-t pt-3">{note}</p>}
    </article>
  );
}

function Items({ heading, lines }: { heading: string; lines: SlipLine[] }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  return (
    <table className="w-full">
      <thead>
        <tr className="text-muted text-xs">
          <th className="pb-1 text-left font-medium">{heading}</th>
          <th className="whitespace-nowrap pb-1 text-right font-medium">{t("picking.quantity")}</th>
        </tr>
      </thead>
      <tbody>
        {lines.map(({ sku, name, quantity, parts }) => (
          <tr key={sku} className="break-inside-avoid border-t align-top">
            <td className="py-2">
              <p className="font-medium">{name}</p>
              <p className="text-muted text-xs">{sku}</p>
              {parts && (
                <ul className="mt-1.5 ml-1 grid gap-0.5 border-l-2 pl-3 text-[13px]">
                  {parts.map((part) => (
                    <li key={part.sku}>
                      {t("orders.line", { sku: part.name, quantity: part.quantity * quantity })}{" "}
                      <span className="text-muted text-xs">{part.sku}</span>
                    </li>
                  ))}
                </ul>
              )}
            </td>
            <td className="whitespace-nowrap py-2 text-right font-semibold tabular-nums">{format.number(quantity)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}
