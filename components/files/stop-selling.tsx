import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { ShortOrders } from "@/components/inventory/counting/short-orders";
import { useLocations } from "@/components/locations/use-locations";
import { Button } from "@/components/ui/button";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { ImportRow } from "@/lib/stock/imports";

interface StopSellingProps {
  row: ImportRow;
  counted: number;
  /** The SKU as it is now. */
  actual: number;
  pending: number;
}

/** A count below pending is refused, which would leave units on sale that the shelf does not have. */
export function StopSelling({ row: { sku, before, levels }, counted, actual, pending }: StopSellingProps): ReactNode {
  const t = useTranslations("files.short");
  const { selling } = useLocations();
  const save = useShopAction("changeStock", { about: actual });
  if (pending <= counted || (actual !== before && actual !== pending)) return <p className="text-ink">{t("moved")}</p>;

  const short = pending - counted;
  function stop(): void {
    // The units that orders lack stay on the books at a location that was counted down.
    const lacking = levels?.find(
      (level) => level.after < level.before && selling.some(({ id }) => id === level.location),
    );
    const changes = levels?.map((level) => ({
      sku,
      location: level.location,
      actual: level.after + (level === lacking ? short : 0),
      expectedActual: level.before,
    })) ?? [{ sku, actual: pending, expectedActual: actual }];
    void save.run(save.unanswered ?? { id: newId(), reason: "count", note: t("note", { counted, short }), changes });
  }

  return (
    <div className="mt-1 grid justify-items-start gap-1 text-ink">
      <ShortOrders sku={sku} short={short} />
      {actual === pending ? (
        <p>{t("stopped", { actual })}</p>
      ) : (
        <Button size="sm" busy={save.pending} onClick={stop}>
          {t("stop", { pending })}
        </Button>
      )}
      <RefusalNotice refusal={save.refusal} />
    </div>
  );
}
