import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Time } from "@/components/ui/time";
import { MAIN, unitsByLocation } from "@/lib/stock/records/location";
import type { CellProps } from "./stock-cells";

/** Of a whole SKU, it is the oldest count among the locations that hold it. */
export function CountedCell({ line: { sku, stock }, location }: CellProps): ReactNode {
  const t = useTranslations("count");
  const counted = new Map(sku.countedAtMs);
  const held = location ? [location] : [...unitsByLocation(stock).keys()];
  const times = held.length > 0 ? held.map((id) => counted.get(id) ?? 0) : [counted.get(MAIN) ?? 0];
  const oldestMs = Math.min(...times);
  return oldestMs === 0 ? t("never") : <Time at={oldestMs} style="date" />;
}

/** Leads to the list that is sorted by it, where the counting is done. */
export function CountedHeading({ location }: { location: string | undefined }): ReactNode {
  const t = useTranslations("inventory.columns");
  if (!useShop().can("staff")) return t("counted");
  return (
    <ShopLink path="/count" params={{ location, order: "uncounted" }}>
      {t("counted")}
    </ShopLink>
  );
}
