import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Notice } from "@/components/ui/notice";
import type { Delivery } from "@/lib/stock/records/delivery";
import { MAIN } from "@/lib/stock/records/location";
import type { MendPreview, SkuChange } from "@/lib/stock/views/delivery-mends";

const SHOWN = 10;

interface EffectsProps {
  delivery: Pick<Delivery, "id" | "status" | "to">;
  preview: MendPreview;
  /** More items of its list. */
  children?: ReactNode;
}

/** What saving an amendment or a correction will do. */
export function Effects({ delivery: { id, status, to }, preview, children }: EffectsProps): ReactNode {
  const t = useTranslations("deliveries.effects");
  const format = useFormatter();
  const { nameOf, several } = useLocations();
  const { changes } = preview;

  function describe(change: SkuChange): string {
    const parts = (["there", "aside", "incoming"] as const).flatMap((part) => {
      if (change[part] === 0) return [];
      const units = t(change[part] > 0 ? "more" : "fewer", { count: Math.abs(change[part]) });
      return t(part === "there" && to === MAIN && !several ? "inStock" : part, { units, location: nameOf(to) });
    });
    return t("sku", { sku: change.sku, changes: format.list(parts) });
  }

  return (
    <Notice>
      <p className="font-medium">{t("title")}</p>
      <ul aria-label={t("title")}>
        {changes.slice(0, SHOWN).map((change) => (
          <li key={change.sku}>{describe(change)}</li>
        ))}
        {changes.length > SHOWN && <li>{t("others", { count: changes.length - SHOWN })}</li>}
        {changes.length === 0 && <li>{t("none")}</li>}
        {children}
        {preview.status !== status && <li>{t(preview.status, { id })}</li>}
      </ul>
    </Notice>
  );
}
