import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useRead } from "@/components/data/use-read";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { fullNameOf, namesOf, skuKey } from "@/lib/stock/records/sku";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { useQuickAction } from "../grid/use-quick-action";

interface TakenCodesProps {
  codes: string[];
  onRestored: (key: string) => void;
}

/** Says which SKU has each code already, and offers to restore one that is archived. */
export function TakenCodes({ codes, onRestored }: TakenCodesProps): ReactNode {
  const t = useTranslations("refusals.line");
  const skus = useRead("inventory-live", { codes }).data?.stored?.skus;
  return codes.map((code) => {
    const sku = skus?.find((each) => namesOf(each).includes(skuKey(code)));
    if (sku) return <TakenCode key={code} typed={code} sku={sku} onRestored={onRestored} />;
    return (
      <Notice key={code} tone="bad">
        {t("sku_exists", { sku: code })}
      </Notice>
    );
  });
}

function TakenCode({
  typed,
  sku,
  onRestored,
}: Pick<TakenCodesProps, "onRestored"> & { typed: string; sku: InventorySku }): ReactNode {
  const t = useTranslations("inventory.form");
  const { code, archived } = sku;
  const restore = useQuickAction("restoreSku", code, { code });
  const product = fullNameOf(sku);
  return (
    <Notice tone={archived ? "warn" : "bad"}>
      {skuKey(typed) !== skuKey(code) && <p>{t("isAlias", { typed, code })}</p>}
      <p>{t(archived ? "archivedCode" : "takenCode", { code, product, actual: sku.mysql.actual })}</p>
      {archived && (
        <Button
          size="sm"
          className="mt-2 text-ink"
          onClick={async () => (await restore()) && onRestored(skuKey(typed))}
        >
          {t("restoreIt")}
        </Button>
      )}
    </Notice>
  );
}
