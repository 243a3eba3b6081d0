import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Expected, SkuName } from "@/components/deliveries/parts";
import type { SkuLine } from "@/components/inventory/grid/rows";
import { ShopLink } from "@/components/shell/links";
import { Card, CardHeader } from "@/components/ui/card";
import { Stat, Stats } from "@/components/ui/stat";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { bundlesMade, type StoredPart } from "@/lib/stock/records/bundle";
import { preorderable, stillWaiting } from "@/lib/stock/records/preorder";
import type { LinkedSku, SkuLinks } from "@/lib/stock/views/sku-history";

export function BundleStock({ parts, archived }: { parts: LinkedSku[]; archived: boolean }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const made = bundlesMade(
    parts.map(({ code, quantity }): StoredPart => [code, quantity]),
    (code) => parts.find((part) => part.code === code)?.available,
  );
  return (
    <>
      <Stats>
        <Stat
          label={t("stock.available")}
          value={format.number(made.available)}
          hint={archived ? t("sku.hint.archived") : t("sku.bundle.limitedBy", made)}
          tone={made.available === 0 ? "bad" : undefined}
        />
      </Stats>
      <Card>
        <CardHeader title={t("sku.bundle.parts")} description={t("sku.bundle.partsHelp")} />
        <LinkedSkus label={t("sku.bundle.parts")} skus={parts} areParts />
      </Card>
    </>
  );
}

export function InBundles({ bundles, hasMoreBundles }: SkuLinks): ReactNode {
  const t = useTranslations("sku.bundle");
  if (bundles.length === 0) return null;
  return (
    <Card>
      <CardHeader title={t("inBundles")} description={hasMoreBundles && t("firstBundles", { count: bundles.length })} />
      <LinkedSkus label={t("inBundles")} skus={bundles} />
    </Card>
  );
}

function LinkedSkus({ label, skus, areParts }: { label: string; skus: LinkedSku[]; areParts?: boolean }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  return (
    <Table label={label}>
      <thead>
        <tr>
          <Th>{t(areParts ? "sku.bundle.part" : "sku.bundle.badge")}</Th>
          <Th numeric>{t("sku.bundle.inOne")}</Th>
          <Th numeric>{t("stock.available")}</Th>
          {areParts && <Th numeric>{t("sku.bundle.makes")}</Th>}
        </tr>
      </thead>
      <tbody>
        {skus.map(({ key, code, name, quantity, available }) => (
          <Tr key={key}>
            <Td className="py-2">
              <SkuName sku={code} name={name} />
            </Td>
            <Td numeric>{format.number(quantity)}</Td>
            <Td numeric>{format.number(available)}</Td>
            {areParts && <Td numeric>{format.number(Math.floor(available / quantity))}</Td>}
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

export function PreorderStats({ line: { sku, stock } }: { line: SkuLine }): ReactNode {
  const t = useTranslations("sku.preorder");
  const format = useFormatter();
  const [{ preorder }, waiting] = [stock, stillWaiting(stock)];
  if (waiting === 0 && (!preorder || sku.archived)) return null;
  const limit = preorder?.limit;
  return (
    <Stats aria-label={t("title")}>
      <Stat
        label={t("waiting")}
        hint={t("waitingHint")}
        value={
          <ShopLink path="/orders" params={{ status: "waiting", sku: sku.code }}>
            {format.number(waiting)}
          </ShopLink>
        }
      />
      <Stat
        label={t("roomLeft")}
        value={format.number(preorderable(stock))}
        hint={limit === undefined ? t("isOff") : limit === "incoming" ? t("way.incoming") : t("upTo", { limit })}
      />
      <Stat
        label={t("expected")}
        value={sku.expectedAt ? <Expected at={sku.expectedAt} /> : "–"}
        hint={t(preorder?.expectedAt ? "ownDay" : sku.expectedAt ? "ordersDay" : "noDay")}
      />
    </Stats>
  );
}
