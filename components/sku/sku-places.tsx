import { Ellipsis } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useEffect } from "react";
import { useUrlParams } from "@/components/data/use-url-params";
import { DETAILS } from "@/components/inventory/grid/details";
import type { SkuLine } from "@/components/inventory/grid/rows";
import { useSkuEdits } from "@/components/inventory/sku-edits";
import { StockTaskItems } from "@/components/inventory/stock-tasks";
import { useLocations } from "@/components/locations/use-locations";
import { ShopLink } from "@/components/shell/links";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Menu } from "@/components/ui/menu";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { MAIN, unitsByLocation } from "@/lib/stock/records/location";
import { skuKey } from "@/lib/stock/records/sku";

export function SkuMenu({ line: { sku, stock }, shopThreshold }: { line: SkuLine; shopThreshold: number }): ReactNode {
  const t = useTranslations("inventory.actions");
  const edits = useSkuEdits(sku, shopThreshold);
  const [{ code = "" }, updateParams] = useUrlParams();
  const isByAlias = skuKey(code) !== skuKey(sku.code);
  // Or removing that alias here would leave the page without its SKU.
  useEffect(() => {
    if (isByAlias) updateParams({ code: sku.code });
  }, [isByAlias, sku.code, updateParams]);
  const trigger = (
    <Button aria-label={t("menu", { name: sku.code })}>
      <Ellipsis />
    </Button>
  );
  return (
    <>
      <Menu trigger={trigger}>
        {edits.items}
        <StockTaskItems sku={sku} stock={stock} />
      </Menu>
      {edits.dialog}
    </>
  );
}

/** Only those that the SKU has. Where its locations have a card, the bins are there. */
export function SkuDetails({ line }: { line: SkuLine }): ReactNode {
  const t = useTranslations("inventory.columns");
  const names = [
    ...(useHasPlaces(line) ? [] : (["bin"] as const)),
    "barcodes",
    "supplier",
    "supplierCode",
    "packSize",
    "cost",
  ] as const;
  const known = [
    { name: "aliases" as const, text: line.sku.aliases.join(", ") },
    ...names.map((name) => ({ name, text: DETAILS[name].show(line.sku, MAIN) })),
  ].filter(({ name, text }) => text && (!line.sku.bundle || name === "aliases" || name === "barcodes"));
  if (known.length === 0) return null;
  return (
    <dl className="flex flex-wrap gap-x-6 gap-y-1 px-1">
      {known.map(({ name, text }) => (
        <div key={name} className="flex gap-2">
          <dt className="shrink-0 text-muted">{t(name)}</dt>
          <dd className="wrap-anywhere">{text}</dd>
        </div>
      ))}
    </dl>
  );
}

export function SkuPlaces({ line }: { line: SkuLine }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { all } = useLocations();
  const [units, bins] = [unitsByLocation(line.stock), new Map(line.sku.bins)];
  const places = all.filter(({ id }) => id === MAIN || units.has(id) || bins.has(id));
  if (!useHasPlaces(line)) return null;
  return (
    <Card className="max-xl:order-first">
      <CardHeader title={t("settings.locations.title")} />
      <Table label={t("settings.locations.title")}>
        <thead>
          <tr>
            <Th>{t("stock.location")}</Th>
            {bins.size > 0 && <Th>{t("inventory.columns.bin")}</Th>}
            <Th numeric>{t("moves.units")}</Th>
          </tr>
        </thead>
        <tbody>
          {places.map(({ id, name, sells }) => (
            <Tr key={id}>
              <Td>
                <ShopLink path="/inventory" params={{ location: id, q: line.sku.code }}>
                  {name}
                </ShopLink>{" "}
                {!sells && <Badge>{t("stock.unsellable")}</Badge>}
              </Td>
              {bins.size > 0 && <Td className="wrap-anywhere">{bins.get(id)}</Td>}
              <Td numeric>{format.number(units.get(id) ?? 0)}</Td>
            </Tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}

export function useHasPlaces(line: SkuLine | undefined): boolean {
  return useLocations().several || Boolean(line?.stock.levels);
}
