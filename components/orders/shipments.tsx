import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { Card, CardHeader } from "@/components/ui/card";
import { Time } from "@/components/ui/time";
import type { MovedLine } from "@/lib/stock/order-bundles";
import { MAIN } from "@/lib/stock/records/location";
import type { Order } from "@/lib/stock/records/order";
import { AllLines, Fold, LineList, unitsOf, useStepWording } from "./line-list";
import type { Undoing } from "./undo-dialog";

/** Words a shipped line, with where it left from unless that goes without saying. */
export function useShippedWording(): (line: MovedLine) => string {
  const t = useTranslations("orders");
  const { several, nameOf } = useLocations();
  return ({ sku, quantity, location = MAIN }) =>
    t(several || location !== MAIN ? "lineFrom" : "line", { sku, quantity, location: nameOf(location) });
}

interface ShipmentsProps extends Pick<Order, "id" | "lines" | "shipments"> {
  /** Left out for someone who may not undo. */
  onUndo?: (undoing: Undoing) => void;
}

export function Shipments({ id: orderId, shipments, onUndo, ...order }: ShipmentsProps): ReactNode {
  const t = useTranslations("orders");
  const [wordStep, wordShipped] = [useStepWording(order), useShippedWording()];
  const word = (lines: MovedLine[]): string[] => wordStep(lines, wordShipped);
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
              <LineList lines={word(lines)} units={unitsOf(lines)} />
            ) : (
              <Fold label={t("folded.unread")}>
                <EarlyLines orderId={orderId} shipmentId={id} word={word} />
              </Fold>
            )}
            {skusLeft && <p className="text-muted text-xs">{t("continued")}</p>}
          </li>
        ))}
      </ol>
    </Card>
  );
}

interface EarlyLinesProps {
  orderId: string;
  shipmentId: string;
  word: (lines: MovedLine[]) => string[];
}

/** An order that has shipped very many lines comes without its earliest. */
function EarlyLines({ word, ...params }: EarlyLinesProps): ReactNode {
  const read = useRead("shipment", params, { held: true });
  return <Loaded read={read}>{({ shipment }) => <AllLines lines={word(shipment.lines)} />}</Loaded>;
}
