import clsx from "clsx";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShop } from "@/components/shell/shop";
import { Badge } from "@/components/ui/badge";
import { lazyPart } from "@/components/ui/lazy-part";
import { Td, Tr } from "@/components/ui/table";
import { stillWaiting } from "@/lib/stock/records/preorder";
import { type Column, WIDE_ONLY } from "./columns";
import { RowActions } from "./row-actions";
import { availableIn, type SkuLine } from "./rows";
import type { CellProps } from "./stock-cells";
import { agreementOf, DifferBadge } from "./store-cells";
import { Whereabouts } from "./whereabouts";

const PreorderNote = lazyPart(async () => (await import("./preorder-note")).PreorderNote);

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
  // A draft keeps its cell when the SKU becomes a bundle under it, or it could never be cleared.
  const hasUnits = !sku.bundle || cell.drafts.length > 0;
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
          {sku.bundle ? <BundleNote {...sku.bundle} /> : <Whereabouts line={line} {...cell} />}
          {((stock.preorder && !sku.archived) || stillWaiting(stock) > 0) && <PreorderNote line={line} />}
        </div>
      </Td>
      {columns.map(({ id, td, wideOnly, ofUnits, Cell }) => (
        <Td key={id} {...td} className={clsx(td.className, wideOnly && WIDE_ONLY)}>
          {hasUnits || !ofUnits ? <Cell line={line} {...cell} /> : td.numeric && <span className="text-muted">–</span>}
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

function BundleNote({ available, limitedBy }: { available: number; limitedBy: string }): ReactNode {
  const t = useTranslations("sku.bundle");
  return (
    <span className="flex w-full flex-wrap items-center gap-x-2 pb-1 text-muted text-xs">
      <Badge tone="info">{t("badge")}</Badge>
      {t("limitedBy", { available, limitedBy })}
    </span>
  );
}

function LevelBadge({ line, shopThreshold }: { line: SkuLine; shopThreshold: number }): ReactNode {
  const t = useTranslations("inventory.views");
  const [{ sku }, available] = [line, availableIn(line)];
  if (sku.archived) return <Badge>{t("archived")}</Badge>;
  if (available === 0) return <Badge tone="bad">{t("out")}</Badge>;
  return available <= (sku.lowStockThreshold ?? shopThreshold) && <Badge tone="warn">{t("low")}</Badge>;
}
