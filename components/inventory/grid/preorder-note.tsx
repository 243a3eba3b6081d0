import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Expected } from "@/components/deliveries/parts";
import { WaitingLink } from "@/components/sku/waiting-link";
import { Badge } from "@/components/ui/badge";
import { preorderable, stillWaiting } from "@/lib/stock/records/preorder";
import type { SkuLine } from "./rows";

/** A phone has space for one thing: what is waiting, or else the badge. */
export function PreorderNote({ line: { sku, stock } }: { line: SkuLine }): ReactNode {
  const t = useTranslations("sku.preorder");
  const { code, expectedAt } = sku;
  const [waiting, room] = [stillWaiting(stock), preorderable(stock)];
  // Beside units that are available, "no room" would read as sold out.
  const showsRoom = stock.preorder && (room > 0 || stock.available === 0);
  return (
    <span className="flex flex-wrap items-center gap-x-2 text-muted text-xs md:w-full md:pb-1 *:[a]:leading-6">
      {stock.preorder && (
        <Badge tone="info" className={waiting > 0 ? "max-md:hidden" : undefined}>
          {t("title")}
        </Badge>
      )}
      {waiting > 0 && <WaitingLink code={code} units={waiting} />}
      {showsRoom && <span className="max-md:hidden">{t("room", { units: room })}</span>}
      {expectedAt && (
        <span className="max-md:hidden">{t.rich("expectedOn", { at: () => <Expected at={expectedAt} /> })}</span>
      )}
    </span>
  );
}
