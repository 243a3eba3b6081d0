import { useTranslations } from "next-intl";
import { useRead } from "@/components/data/use-read";
import { useLocations } from "@/components/locations/use-locations";
import type { DeliveryView } from "@/lib/stock/views/deliveries";
import type { SkuChange } from "@/lib/stock/views/delivery-mends";
import { type GivenUnits, waitingAgain } from "@/lib/stock/views/orders";

/** What waiting orders were given since a receipt, and in words what its correction would have them wait for `again`. */
export function useGivenUnits(
  delivery: DeliveryView["delivery"],
  receiptId: string,
  changes: SkuChange[],
): { given: GivenUnits[]; again: string[] } {
  const t = useTranslations("orders.undo");
  const sells = useLocations().selling.some(({ id }) => id === delivery.to);
  const taken = new Map(changes.flatMap(({ sku, there }) => (sells && there < 0 ? [[sku, -there]] : [])));
  const keys = [...new Set(delivery.lines.flatMap(({ sku, key }) => (taken.has(sku) ? key : [])))];
  const params = { deliveryId: delivery.id, receiptId, keys };
  const given = useRead("given-units", params, { enabled: keys.length > 0, fleeting: true }).data?.given ?? [];
  return { given, again: waitingAgain(given, (sku) => taken.get(sku) ?? 0).map((line) => t("waitAgain", line)) };
}
