import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { Card, CardHeader } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import { MAIN } from "@/lib/stock/records/location";
import type { Order } from "@/lib/stock/records/order";
import { AllLines, Fold, LineList, unitsOf } from "./line-list";
import type { Undoing } from "./undo-dialog";

/** Words a shipped line, with where it left from unless that goes without saying. */
export function useShippedWording(): (line: { sku: string; quantity: number; location?: string }) => string {
  const t = useTranslations("orders");
  const { several, nameOf } = useLocations();
  return ({ location = MAIN, ...line }) =>
    several || location !== MAIN ? t("lineFrom", { ...line, location: nameOf(location) }) : t("line", line);
}

interface ShipmentsProps extends Pick<Order, "id" | "shipments"> {
  /** Left out for someone who may not undo. */
  onUndo?: (undoing: Undoing) => void;
}

export function Shipments({ id: orderId, shipments, onUndo }: ShipmentsProps): ReactNode {
  const t = useTranslations("orders");
  const word = useShippedWording();
  const shop = useShop();
  const slip = useTranslations("picking")("slip");
  return (
    <Card>
      <CardHeader title={t("shipments")} />
      <ol aria-label={t("shipments")} className="divide-y">
        {shipments.map(({ id, at, tracking, lines, skusLeft }) => (
          <li key={id} className="wrap-anywhere grid gap-0.5 px-4 py-3">
            <p className="flex flex-wrap justify-between gap-x-4 text-muted">
              {tracking ? (
                <span>
                  {t("columns.tracking")} <span className="select-all font-medium text-ink">{tracking}</span>
                </span>
              ) : (
                t("noTracking")
              )}
              <span className="flex flex-wrap gap-x-4">
                {onUndo && (
                  <button type="button" className="link" onClick={() => onUndo({ what: "shipment", id })}>
                    {t("undo.shipment.open")}
                  </button>
                )}
                <Link prefetch={false} className="link" href={shop.href("/pick", { order: orderId, shipment: id })}>
                  {slip}
                </Link>
                <Time at={at} />
              </span>
            </p>
            {lines ? (
              <LineList lines={lines.map(word)} units={unitsOf(lines)} />
            ) : (
              <Fold label={t("folded.unread")}>
                <EarlyLines orderId={orderId} shipmentId={id} />
              </Fold>
            )}
            {skusLeft && <p className="text-muted text-xs">{t("continued")}</p>}
          </li>
        ))}
      </ol>
    </Card>
  );
}

/** An order that has shipped very many lines comes without its earliest. */
function EarlyLines(params: { orderId: string; shipmentId: string }): ReactNode {
  const word = useShippedWording();
  const read = useRead("shipment", params, { held: true });
  return <Loaded read={read}>{({ shipment }) => <AllLines lines={shipment.lines.map(word)} />}</Loaded>;
}
