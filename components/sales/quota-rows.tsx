import { Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { QuantityInput } from "@/components/lines/quantity-input";
import { Button } from "@/components/ui/button";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { fullNameOf } from "@/lib/stock/records/sku";
import { sellable } from "@/lib/stock/views/sale-stock";
import type { Chosen } from "./sale-picker";

/** `quota` is as typed. A SKU that the sale has `sold` cannot leave it. */
export type QuotaRow = Chosen & { quota: string; sold?: number };

export function QuotaRows({ rows, onChange }: { rows: QuotaRow[]; onChange: (rows: QuotaRow[]) => void }): ReactNode {
  const t = useTranslations("sales.schedule");
  return (
    <div className="rounded-lg border">
      <div className="flex justify-between gap-3 py-2 pr-14 pl-3 text-muted text-xs">
        <span>{t("quotaHelp")}</span>
        <span className="shrink-0 font-medium">{t("quota")}</span>
      </div>
      <ul className="max-h-80 overflow-y-auto">
        {rows.map((row) => {
          const { code, productName, name, available, preorderable, isBundle, quota, sold = 0 } = row;
          const isShort = (sellable(row) === 0 && sold === 0) || unitsIn(quota) - sold > sellable(row);
          return (
            <li key={code} className="grid grid-cols-[1fr_6rem_auto] items-center gap-2 border-t px-3 py-1.5">
              <div className="wrap-anywhere">
                {fullNameOf({ productName, name })}
                <p className="text-muted text-xs">
                  <span className="font-mono">{code}</span>
                  {" · "}
                  {sold > 0 && `${t("sold", { count: sold })} · `}
                  <span className={isShort ? "text-warn" : undefined}>
                    {preorderable
                      ? t("withPreorders", { count: available, preorderable })
                      : t(isBundle ? "partsMake" : isShort ? "onlyAvailable" : "available", { count: available })}
                  </span>
                </p>
              </div>
              <QuantityInput
                aria-label={t("quotaOf", { sku: code })}
                required
                value={quota}
                onChange={({ target }) =>
                  onChange(rows.map((each) => (each === row ? { ...row, quota: target.value } : each)))
                }
              />
              <Button
                variant="ghost"
                size="icon"
                aria-label={t("remove", { sku: code })}
                disabled={sold > 0}
                onClick={() => onChange(rows.filter((each) => each !== row))}
              >
                <Trash2 />
              </Button>
            </li>
          );
        })}
      </ul>
    </div>
  );
}
