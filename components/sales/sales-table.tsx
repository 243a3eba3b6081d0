import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SaleLink, SkuLink } from "@/components/shell/links";
import { Progress } from "@/components/ui/progress";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { SaleView } from "@/lib/stock/views/sales";
import { ItemChips } from "./sale-items";
import { PhaseBadge } from "./sale-phase";

export function SalesTable({ sales }: { sales: SaleView[] }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  return (
    <Table label={t("sales.title")}>
      <thead>
        <tr>
          <Th>{t("sales.sale")}</Th>
          <Th className="max-md:hidden">{t("stock.sku")}</Th>
          <Th>{t("orders.statusLabel")}</Th>
          <Th className="max-md:hidden">{t("sales.starts")}</Th>
          <Th className="max-md:hidden">{t("sales.ends")}</Th>
          <Th numeric className="max-md:hidden">
            {t("sales.refused")}
          </Th>
          <Th numeric>{t("sales.sold")}</Th>
        </tr>
      </thead>
      <tbody>
        {sales.map((sale) => {
          const { id, sku, items, productName, phase, startsAt, endsAt, refused, sold, quota } = sale;
          const goods = items.length > 1 && (
            <>
              {productName || t("sales.skuCount", { count: items.length })}
              <ItemChips sale={sale} />
            </>
          );
          return (
            <Tr key={id}>
              <Td className="py-2 md:min-w-36">
                <span className="font-medium">
                  <SaleLink id={id} />
                </span>
                <div className="wrap-anywhere grid text-muted text-xs md:hidden">
                  <div>{goods || sku}</div>
                  <Time at={startsAt} />
                </div>
              </Td>
              <Td className="py-2 max-md:hidden">{goods || <SkuLink code={sku} />}</Td>
              <Td>
                <PhaseBadge phase={phase} />
              </Td>
              <Td className="text-muted max-md:hidden">
                <Time at={startsAt} />
              </Td>
              <Td className="text-muted max-md:hidden">{phase !== "calledOff" && <Time at={endsAt} />}</Td>
              <Td numeric className="max-md:hidden">
                {format.number(refused)}
              </Td>
              <Td numeric className="py-2 md:w-40">
                {t("sales.soldOf", { sold, quota })}
                <Progress label={t("sales.sold")} value={sold} max={quota} className="mt-1" />
              </Td>
            </Tr>
          );
        })}
      </tbody>
    </Table>
  );
}
