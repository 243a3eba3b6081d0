import { Check, RefreshCw, TriangleAlert } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { type Agreement, compareStores, type VersionedStock } from "@/lib/stock/records/sku";
import type { SkuLine } from "./rows";

/** Undefined while either store is away. */
export function agreementOf({ sku, redis, mysqlAnswers }: SkuLine): Agreement | undefined {
  return redis === null || !mysqlAnswers ? undefined : compareStores(redis, sku.mysql);
}

export function StoreHeading({ store }: { store: "redis" | "mysql" }): ReactNode {
  const t = useTranslations("inventory");
  const colour = store === "redis" ? "bg-redis" : "bg-mysql";
  return (
    <span title={t(`stores.${store}`)}>
      <span className={`${colour} mr-1.5 inline-block size-1.5 rounded-full align-middle`} />
      {t(`columns.${store}`)}
      <span className="block font-normal text-[10px] leading-3">{t("stores.numbers")}</span>
    </span>
  );
}

export function StoreNumbers({ stock }: { stock: VersionedStock | null | undefined }): ReactNode {
  const format = useFormatter();
  return stock ? `${format.number(stock.available)} / ${format.number(stock.actual)}` : "–";
}

export function AgreementCell({ line }: { line: SkuLine }): ReactNode {
  const t = useTranslations("inventory.stores");
  const agreement = agreementOf(line);
  if (agreement === "differ") return <DifferBadge />;
  return (
    <span className="flex items-center gap-1 whitespace-nowrap">
      {agreement === "agree" && <Check className="size-3.5 text-good" />}
      {agreement === "syncing" && <RefreshCw className="size-3.5" />}
      {t(agreement ?? "unknown")}
    </span>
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
