import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { OrderLink, ShopLink, SkuLink } from "@/components/shell/links";
import { Pagination } from "@/components/ui/pagination";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useMoney } from "@/components/ui/use-money";
import { useWording } from "@/components/wording/use-wording";
import type { ValueEntries, ValueEntry } from "@/lib/stock/views/movements";

/** Kept out of the URL, whose `cursor` is the page's own. */
export function useEntryPages(): { cursor?: string; pagination: (nextCursor: string | null) => ReactNode } {
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.at(-1);
  return {
    cursor,
    pagination: (next) =>
      (cursor || next) && (
        <Pagination
          onPrevious={cursor ? () => setCursors(cursors.slice(0, -1)) : undefined}
          onNext={next && next !== cursor ? () => setCursors([...cursors, next]) : undefined}
        />
      ),
  };
}

interface EntryTableProps {
  label: string;
  entries: ValueEntries;
  /** Those of one SKU show its unit cost instead of its code. */
  isOneSku: boolean;
}

export function EntryTable({ label, entries: { currency, items }, isOneSku }: EntryTableProps): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const money = useMoney(currency);
  const hasUnits = items.some(({ units }) => units !== 0);
  return (
    <Table label={label}>
      <thead>
        <tr>
          <Th className="max-sm:hidden">{t("activity.when")}</Th>
          <Th className="max-sm:pl-4">{t("activity.what")}</Th>
          {hasUnits && <Th numeric>{t("value.header.units")}</Th>}
          <Th numeric>{t("value.title")}</Th>
          {isOneSku && (
            <Th numeric className="max-sm:whitespace-normal">
              {t("value.cost.after")}
            </Th>
          )}
        </tr>
      </thead>
      <tbody>
        {items.map((entry) => (
          <Tr key={entry.id}>
            <Td className="text-muted max-sm:hidden">
              <Time at={entry.at} />
            </Td>
            <Td className="w-full py-1.5 max-sm:pl-4">
              <Happened entry={entry} currency={currency} namesSku={!isOneSku} />
            </Td>
            {hasUnits && <Td numeric>{entry.units !== 0 && format.number(entry.units)}</Td>}
            <Td numeric>
              {entry.value === null ? <span className="text-muted">{t("value.noCost")}</span> : money.sum(entry.value)}
            </Td>
            {/* A correction's own is provisional: the row after it has the cost. */}
            {isOneSku && <Td numeric>{entry.kind !== "correct" && entry.unitCost && money.each(entry.unitCost)}</Td>}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

function Happened({
  entry,
  currency,
  namesSku,
}: {
  entry: ValueEntry;
  currency: string;
  namesSku: boolean;
}): ReactNode {
  const t = useTranslations("value");
  const wording = useWording();
  const money = useMoney(currency);
  const { sku, at, kind, reason, actor, orderId, deliveryId, lots, unitCost } = entry;

  function title(): string {
    if (kind === "person") return unitCost ? t("cost.set", { cost: money.each(unitCost) }) : t("cost.cleared");
    if (kind === "receipt" || kind === "restated") return t(`cost.${kind}`);
    return reason && !orderId && !deliveryId ? `${wording.kind(kind)} · ${wording.reason(reason)}` : wording.kind(kind);
  }
  const paid = (lots ?? []).map(({ units, unitCost: cost }) =>
    cost ? t("cost.lot", { units, cost: money.each(cost) }) : t("cost.lotWithoutCost", { units }),
  );
  return (
    <>
      <div className="flex flex-wrap gap-x-2">
        {namesSku && <SkuLink code={sku} />}
        {title()}
        {orderId && <OrderLink id={orderId} />}
        {deliveryId && (
          <ShopLink path="/delivery" params={{ id: deliveryId }}>
            {deliveryId}
          </ShopLink>
        )}
      </div>
      <div className="wrap-anywhere text-muted text-xs">
        {[...paid, wording.actor(actor)].join(" · ")}
        <div className="sm:hidden">
          <Time at={at} style="date" />
        </div>
      </div>
    </>
  );
}
