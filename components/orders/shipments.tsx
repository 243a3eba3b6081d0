import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Card, CardHeader } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import { MAIN } from "@/lib/stock/location";
import type { OrderShipment } from "@/lib/stock/order";

/** Words a shipped line, with where it left from unless that goes without saying. */
export function useShippedWording(): (line: { sku: string; quantity: number; location?: string }) => string {
  const t = useTranslations("orders");
  const { several, nameOf } = useLocations();
  return ({ location = MAIN, ...line }) =>
    several || location !== MAIN ? t("lineFrom", { ...line, location: nameOf(location) }) : t("line", line);
}

export function Shipments({ shipments }: { shipments: OrderShipment[] }): ReactNode {
  const t = useTranslations("orders");
  const word = useShippedWording();
  return (
    <Card>
      <CardHeader title={t("shipments")} />
      <ol aria-label={t("shipments")} className="divide-y">
        {shipments.map(({ id, at, tracking, lines }) => (
          <li key={id} className="wrap-anywhere grid gap-0.5 px-4 py-3">
            <p className="flex flex-wrap justify-between gap-x-4 text-muted">
              {tracking ? (
                <span>
                  {t("columns.tracking")} <span className="select-all font-medium text-ink">{tracking}</span>
                </span>
              ) : (
                t("noTracking")
              )}
              <Time at={at} />
            </p>
            {lines ? <p>{lines.map(word).join(", ")}</p> : <p className="text-muted">{t("linesInActivity")}</p>}
          </li>
        ))}
      </ol>
    </Card>
  );
}
