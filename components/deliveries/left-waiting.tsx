import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { WaitingLink } from "@/components/sku/waiting-link";
import { Notice } from "@/components/ui/notice";
import type { WaitedSku } from "@/lib/stock/views/deliveries";
import { leftWaiting, type SkuChange } from "@/lib/stock/views/delivery-mends";

const SHOWN = 10;

/** What closing or amending a purchase order would mean for the orders that wait for its units. */
export function LeftWaiting({ waited, changes }: { waited: WaitedSku[]; changes: SkuChange[] }): ReactNode {
  const t = useTranslations("deliveries.leftWaiting");
  const skus = leftWaiting(waited, changes);
  if (skus.length === 0) return null;
  return (
    <Notice tone="warn">
      <p className="font-medium">{t("title")}</p>
      <ul>
        {skus.slice(0, SHOWN).map(({ code, waiting, none }) => (
          <li key={code}>
            {t.rich("sku", { code, none, waiting: () => <WaitingLink code={code} units={waiting} /> })}
          </li>
        ))}
        {skus.length > SHOWN && <li>{t("others", { count: skus.length - SHOWN })}</li>}
      </ul>
      <p className="mt-1">{t("help")}</p>
    </Notice>
  );
}
