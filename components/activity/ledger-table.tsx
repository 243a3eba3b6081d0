import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { OrderLink, SkuLink } from "@/components/shell/links";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useWording } from "@/components/wording/use-wording";
import type { LedgerEntry } from "@/lib/stock/ledger";

/** Entries that name their SKU get a column for it. On a phone, all but the numbers share one cell. */
export function LedgerTable({
  label,
  entries,
}: {
  label: string;
  entries: (LedgerEntry & { sku?: string })[];
}): ReactNode {
  const t = useTranslations();
  const wording = useWording();
  const withSku = entries[0]?.sku !== undefined;
  return (
    <Table label={label}>
      <thead>
        <tr>
          <Th className="max-md:hidden">{t("activity.when")}</Th>
          {withSku && <Th className="max-md:hidden">{t("stock.sku")}</Th>}
          <Th className="max-md:pl-4">{t("activity.what")}</Th>
          <Th className="max-md:hidden">{t("activity.why")}</Th>
          <Th className="max-md:hidden">{t("activity.who")}</Th>
          <Th numeric>{t("stock.actual")}</Th>
          <Th numeric>{t("stock.available")}</Th>
        </tr>
      </thead>
      <tbody>
        {entries.map((entry, index) => {
          const when = <Time at={entry.at} style="precise" />;
          const sku = entry.sku !== undefined && <SkuLink code={entry.sku} />;
          const why = <Why entry={entry} />;
          const who = wording.actor(entry.actor);
          return (
            <Tr key={index}>
              <Td className="w-48 text-muted max-md:hidden">{when}</Td>
              {withSku && <Td className="font-medium max-md:hidden xl:min-w-36">{sku}</Td>}
              <Td className="max-md:py-2 max-md:pl-4">
                <span className="whitespace-nowrap max-md:font-medium">
                  {wording.kind(entry.kind)}
                  {/* Such a step, as a payment, has no change to show its size. */}
                  {entry.quantity > 0 && entry.actualChange === 0 && entry.availableChange === 0 && (
                    <span className="font-normal text-muted"> · {t("activity.units", { count: entry.quantity })}</span>
                  )}
                </span>{" "}
                <span className="md:hidden">{sku}</span>
                <div className="wrap-anywhere grid text-muted text-xs md:hidden">
                  {why}
                  <span>{who}</span>
                  {when}
                </div>
              </Td>
              <Td className="max-w-80 max-md:hidden">{why}</Td>
              <Td className="wrap-anywhere text-muted max-md:hidden xl:min-w-40">{who}</Td>
              <Balance change={entry.actualChange} balance={entry.actual} />
              <Balance change={entry.availableChange} balance={entry.available} />
            </Tr>
          );
        })}
      </tbody>
    </Table>
  );
}

function Why({ entry: { orderId, reason, note } }: { entry: LedgerEntry }): ReactNode {
  const t = useTranslations("orders");
  const wording = useWording();
  return (
    <div className="wrap-anywhere">
      {orderId === null ? (
        reason && wording.reason(reason)
      ) : (
        <>
          {t("order")} <OrderLink id={orderId} />
        </>
      )}
      {note && <p className="text-muted text-xs">{wording.note(note)}</p>}
    </div>
  );
}

function Balance({ change, balance }: { change: number; balance: number }): ReactNode {
  const format = useFormatter();
  return (
    <Td numeric>
      {change !== 0 && (
        <span className={clsx("font-medium max-md:block", change > 0 ? "text-good" : "text-bad")}>
          {change > 0 ? "+" : "−"}
          {format.number(Math.abs(change))} <span className="font-normal text-muted">→</span>{" "}
        </span>
      )}
      <span className={clsx("inline-block md:min-w-7", change === 0 && "text-muted")}>{format.number(balance)}</span>
    </Td>
  );
}
