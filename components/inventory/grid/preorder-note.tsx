import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Expected } from "@/components/deliveries/parts";
import { WaitingLink } from "@/components/sku/waiting-link";
import { Badge } from "@/components/ui/badge";
import { preorderable, stillWaiting } from "@/lib/stock/records/preorder";
import type { SkuLine } from "./rows";

export function PreorderNote({ line: { sku, stock } }: { line: SkuLine }): ReactNode {
  const t = useTranslations("sku.preorder");
  const { code, expectedAt } = sku;
  const waiting = stillWaiting(stock);
  return (
    <span className="flex w-full flex-wrap items-center gap-x-2 pb-1 text-muted text-xs *:[a]:leading-6">
      {stock.preorder && <Badge tone="info">{t("title")}</Badge>}
      {waiting > 0 && <WaitingLink code={code} units={waiting} />}
      {stock.preorder && <span>{t("room", { units: preorderable(stock) })}</span>}
      {expectedAt && <span>{t.rich("expectedOn", { at: () => <Expected at={expectedAt} /> })}</span>}
    </span>
  );
}
