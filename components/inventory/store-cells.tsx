import { Check, RefreshCw, TriangleAlert } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Td, Th } from "@/components/ui/table";
import { type Agreement, compareStores, type VersionedStock } from "@/lib/stock/sku";
import type { SkuLine } from "./rows";

/** The columns that a phone has no room for. */
export const WIDE_ONLY = "max-md:hidden";

/** Undefined while either store is away. */
export function agreementOf({ sku, redis, mysqlAnswers }: SkuLine): Agreement | undefined {
  return redis === null || !mysqlAnswers ? undefined : compareStores(redis, sku.mysql);
}

export function StoreHeadings(): ReactNode {
  const t = useTranslations("inventory.stores");
  return (
    <>
      {[
        ["Redis", "bg-redis"],
        ["MySQL", "bg-mysql"],
      ].map(([name, colour]) => (
        <Th key={name} numeric className={`${WIDE_ONLY} w-24`}>
          <span className={`${colour} mr-1.5 inline-block size-1.5 rounded-full align-middle`} />
          {name}
          <span className="block font-normal text-[10px] leading-3">{t("numbers")}</span>
        </Th>
      ))}
      <Th className={`${WIDE_ONLY} w-24`}>{t("title")}</Th>
    </>
  );
}

export function StoreCells({ line }: { line: SkuLine }): ReactNode {
  const t = useTranslations("inventory.stores");
  const format = useFormatter();
  const agreement = agreementOf(line);
  const numbers = (stock: VersionedStock | null | undefined): string =>
    stock ? `${format.number(stock.available)} / ${format.number(stock.actual)}` : "–";
  const look = `${WIDE_ONLY} text-[13px] text-muted`;
  return (
    <>
      <Td numeric data-store="redis" className={look}>
        {numbers(line.redis)}
      </Td>
      <Td numeric data-store="mysql" className={look}>
        {numbers(line.mysqlAnswers ? line.sku.mysql : null)}
      </Td>
      <Td className={look}>
        {agreement === "differ" ? (
          <DifferBadge />
        ) : (
          <span className="flex items-center gap-1 whitespace-nowrap">
            {agreement === "agree" && <Check className="size-3.5 text-good" />}
            {agreement === "syncing" && <RefreshCw className="size-3.5" />}
            {t(agreement ?? "unknown")}
          </span>
        )}
      </Td>
    </>
  );
}

export function DifferBadge({ className }: { className?: string }): ReactNode {
  const t = useTranslations("inventory.stores");
  return (
    <Badge tone="bad" className={className}>
      <TriangleAlert />
      {t("differ")}
    </Badge>
  );
}
