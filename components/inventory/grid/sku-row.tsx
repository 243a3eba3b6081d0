import clsx from "clsx";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShop } from "@/components/shell/shop";
import { Badge } from "@/components/ui/badge";
import { Td, Tr } from "@/components/ui/table";
import { type Column, WIDE_ONLY } from "./columns";
import { RowActions } from "./row-actions";
import type { SkuLine } from "./rows";
import type { CellProps } from "./stock-cells";
import { agreementOf, DifferBadge } from "./store-cells";
import { Whereabouts } from "./whereabouts";

interface SkuRowProps extends SkuLine, Omit<CellProps, "line"> {
  columns: Column[];
  /** Whether its product has a row above it. */
  nested: boolean;
  productArchived: boolean;
  shopThreshold: number;
}

export function SkuRow(props: SkuRowProps): ReactNode {
  const { columns, nested, productArchived, shopThreshold, sku, stock, redis, mysqlAnswers, ...cell } = props;
  const shop = useShop();
  const line = { sku, stock, redis, mysqlAnswers };
  const { concernId } = cell;
  const hasAgreementColumn = columns.some(({ id }) => id === "agreement");
  return (
    <Tr data-sku={sku.code} className={clsx(nested && "border-line/50", concernId && "bg-bad-soft/40")}>
      <Td>
        <div className={clsx("wrap-anywhere flex flex-wrap items-center gap-x-2", nested && "sm:pl-4")}>
          {!nested && <span className="w-full font-semibold">{sku.productName}</span>}
          <Link
            prefetch={false}
            href={shop.href("/sku", { code: sku.code })}
            className="link font-mono text-[12.5px] leading-5 sm:leading-6"
          >
            {sku.code}
          </Link>
          {sku.name && sku.name !== sku.productName && <span className="text-[13px] text-muted">{sku.name}</span>}
          <LevelBadge line={line} shopThreshold={shopThreshold} />
          {agreementOf(line) === "differ" && <DifferBadge className={clsx(hasAgreementColumn && "md:hidden")} />}
          <Whereabouts line={line} {...cell} />
        </div>
      </Td>
      {columns.map(({ id, td, wideOnly, Cell }) => (
        <Td key={id} {...td} className={clsx(td.className, wideOnly && WIDE_ONLY)}>
          <Cell line={line} {...cell} />
        </Td>
      ))}
      <Td className="max-sm:pr-1.5! max-sm:pl-0">
        {shop.can("staff") && (
          <RowActions
            sku={sku}
            stock={stock}
            location={cell.location}
            withProduct={!nested}
            productArchived={productArchived}
            shopThreshold={shopThreshold}
          />
        )}
      </Td>
    </Tr>
  );
}

function LevelBadge({ line: { sku, stock }, shopThreshold }: { line: SkuLine; shopThreshold: number }): ReactNode {
  const t = useTranslations("inventory.views");
  if (sku.archived) return <Badge>{t("archived")}</Badge>;
  if (stock.available === 0) return <Badge tone="bad">{t("out")}</Badge>;
  return stock.available <= (sku.lowStockThreshold ?? shopThreshold) && <Badge tone="warn">{t("low")}</Badge>;
}
