import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ShopLink } from "@/components/shell/links";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { DeliverySummary } from "@/lib/stock/views/deliveries";
import { DeliveryBadge, Expected, useRoute } from "./parts";

export function DeliveriesTable({ label, items }: { label: string; items: DeliverySummary[] }): ReactNode {
  const t = useTranslations("deliveries");
  const format = useFormatter();
  const routeOf = useRoute();
  const status = items[0]?.status ?? "open";
  const columns = (
    { draft: ["ordered"], open: ["ordered", "received", "left"], closed: ["ordered", "received"] } as const
  )[status];
  const hidden = (column: string): string | undefined => (column === columns.at(-1) ? undefined : "max-md:hidden");
  return (
    <Table label={label}>
      <thead>
        <tr>
          <Th>{t("delivery")}</Th>
          <Th className="max-md:hidden">{t("from")}</Th>
          <Th>{t("statusLabel")}</Th>
          <Th className="max-md:hidden">{t("expected")}</Th>
          {columns.map((column) => (
            <Th key={column} numeric className={hidden(column)}>
              {t(column)}
            </Th>
          ))}
        </tr>
      </thead>
      <tbody>
        {items.map((item) => {
          const { id, draftId, expectedAt } = item;
          const expected = expectedAt && <Expected at={expectedAt} />;
          return (
            <Tr key={draftId ?? id}>
              <Td className="py-2">
                <span className="font-medium">
                  <ShopLink path="/delivery" params={draftId ? { draft: draftId } : { id }}>
                    {id}
                  </ShopLink>
                </span>
                <div className="wrap-anywhere grid text-muted text-xs md:hidden">
                  {routeOf(item)}
                  {expected}
                </div>
              </Td>
              <Td className="wrap-anywhere max-md:hidden">{routeOf(item)}</Td>
              <Td>
                <DeliveryBadge delivery={item} />
              </Td>
              <Td className="text-muted max-md:hidden">{expected}</Td>
              {columns.map((column) => (
                <Td key={column} numeric className={hidden(column)}>
                  {format.number(item[column])}
                </Td>
              ))}
            </Tr>
          );
        })}
      </tbody>
    </Table>
  );
}
