import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SkuName } from "@/components/deliveries/parts";
import { useLocations } from "@/components/locations/use-locations";
import { Badge } from "@/components/ui/badge";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useMoney } from "@/components/ui/use-money";
import { IN_TRANSIT, type Valuation } from "@/lib/stock/views/valuation";

function usePlaceName(): (location: string) => string {
  const t = useTranslations("value");
  const { nameOf } = useLocations();
  return (location) => (location === IN_TRANSIT ? t("inTransit") : nameOf(location));
}

export function LocationTotals({ valuation: { locations, currency } }: { valuation: Valuation }): ReactNode {
  const t = useTranslations("value");
  const format = useFormatter();
  const money = useMoney(currency);
  const nameOf = usePlaceName();
  return (
    <Table label={t("byLocation")}>
      <thead>
        <tr>
          <Th>{t("header.location")}</Th>
          <Th numeric>{t("header.units")}</Th>
          <Th numeric>{t("title")}</Th>
        </tr>
      </thead>
      <tbody>
        {locations.map(({ location, units, value }) => (
          <Tr key={location}>
            <Td className="wrap-anywhere w-full font-medium">{nameOf(location)}</Td>
            <Td numeric>{format.number(units)}</Td>
            <Td numeric>{money.sum(value)}</Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

export function ValueTable({ valuation, byLocation }: { valuation: Valuation; byLocation: boolean }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const money = useMoney(valuation.currency);
  const nameOf = usePlaceName();
  return (
    <Table label={t("value.bySku")}>
      <thead>
        <tr>
          <Th>{t("stock.sku")}</Th>
          {byLocation && <Th className="max-md:hidden">{t("value.header.location")}</Th>}
          <Th numeric>{t("value.header.units")}</Th>
          <Th numeric className="max-sm:hidden">
            {t("deliveries.unitCost")}
          </Th>
          <Th numeric>{t("value.title")}</Th>
        </tr>
      </thead>
      <tbody>
        {valuation.items.map(({ sku, name, archived, units, unitCost, value, levels }) => (
          <Tr key={sku}>
            <Td className="py-1.5">
              <SkuName sku={sku} name={name} />
              {archived && <Badge>{t("overview.pace.archived")}</Badge>}
            </Td>
            {byLocation && (
              <Td className="wrap-anywhere text-[13px] text-muted max-md:hidden">
                {levels.map((level) => `${nameOf(level.location)} ${format.number(level.units)}`).join(" · ")}
              </Td>
            )}
            <Td numeric>{format.number(units)}</Td>
            <Td numeric className="text-muted max-sm:hidden">
              {unitCost && money.each(unitCost)}
            </Td>
            <Td numeric>{value ? money.sum(value) : <Badge tone="warn">{t("value.noCost")}</Badge>}</Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
