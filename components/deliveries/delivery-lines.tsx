import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useMoney } from "@/components/ui/use-money";
import { awaited } from "@/lib/stock/records/delivery";
import type { DeliveryView } from "@/lib/stock/views/deliveries";
import { FREE } from "@/lib/stock/views/receiving";
import { SkuName, UnitCost } from "./parts";

export function DeliveryLines({ view: { delivery, currency } }: { view: DeliveryView }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const money = useMoney(currency);
  const { from, status, missing, lines } = delivery;
  const hasCosts = lines.some(({ unitCost }) => unitCost);
  return (
    <Table label={t("deliveries.lines")}>
      <thead>
        <tr>
          <Th>{t("stock.sku")}</Th>
          {hasCosts && (
            <Th numeric className="max-sm:hidden">
              {t("deliveries.unitCost")}
            </Th>
          )}
          <Th numeric>{t(from ? "deliveries.sent" : "deliveries.ordered")}</Th>
          <Th numeric>{t("deliveries.received")}</Th>
          <Th numeric>{t(status === "open" ? "deliveries.left" : `deliveries.fate.${missing ?? "never"}`)}</Th>
        </tr>
      </thead>
      <tbody>
        {lines.map((line) => {
          const { sku, name, quantity, received, unitCost } = line;
          return (
            <Tr key={`${sku}\n${unitCost}`}>
              <Td className="w-full py-1.5">
                <SkuName sku={sku} name={name} />
                {unitCost === FREE && <div className="text-muted text-xs sm:hidden">{t("deliveries.free")}</div>}
              </Td>
              {hasCosts && (
                <Td numeric className="text-muted max-sm:hidden">
                  <UnitCost cost={unitCost} money={money} />
                </Td>
              )}
              <Td numeric>{format.number(quantity)}</Td>
              <Td numeric>{format.number(received)}</Td>
              <Td numeric>
                {received > quantity ? (
                  <Badge tone="warn">{t("deliveries.over", { count: received - quantity })}</Badge>
                ) : (
                  format.number(awaited(line))
                )}
              </Td>
            </Tr>
          );
        })}
      </tbody>
    </Table>
  );
}
