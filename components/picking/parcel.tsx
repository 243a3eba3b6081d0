import { CircleCheck, Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { shipOrderAction } from "@/app/shops/[shopId]/orders/actions";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { useLocations } from "@/components/locations/use-locations";
import { LineRow, LineRows } from "@/components/orders/line-row";
import { ShipFrom, shipmentLines, TrackingField } from "@/components/orders/ship-fields";
import { ScanField } from "@/components/scan/scan-field";
import { signalScan } from "@/components/scan/signal";
import { useScanLookup } from "@/components/scan/use-scan-lookup";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";
import type { Order } from "@/lib/stock/order";
import type { PickOrder, ShelvedSku } from "@/lib/stock/picking";
import { skuKey } from "@/lib/stock/sku";
import { useTally } from "./use-tally";

interface ParcelProps {
  order: PickOrder;
  skus: ShelvedSku[];
  onShipped: () => void;
}

/** Checks each item as it goes into the box, and ships what is in it. */
export function Parcel({ order, skus, onShipped }: ParcelProps): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const wording = useWording();
  const { several } = useLocations();
  const lookUp = useScanLookup();
  const tally = useTally(order);
  const ship = useShopAction(shipOrderAction, { about: tally.shipmentId });
  const [places, setPlaces] = useState(() => new Map<string, string>());
  // Each stays until it is dismissed, as the next good scan would otherwise hide that a wrong item is in the box.
  const [warnings, setWarnings] = useState<string[]>([]);
  const [shipsShort, setShipsShort] = useState(false);

  const lines = order.lines.map((line) => ({ ...line, packed: Number(tally.typed.get(line.sku) ?? 0) }));
  const count = lines.reduce((sum, { packed }) => sum + packed, 0);
  const owed = new Map(lines.map(({ sku, quantity }) => [sku, quantity]));
  const missing = lines.flatMap(({ sku, quantity, packed }) =>
    packed < quantity ? { sku, quantity: quantity - packed } : [],
  );
  // Also what was packed before the order was edited.
  const extra = [...tally.typed]
    .map(([sku, typed]) => ({ sku, quantity: Number(typed) - (owed.get(sku) ?? 0) }))
    .filter(({ quantity }) => quantity > 0);
  const list = (some: typeof missing): string => some.map((line) => t("orders.line", line)).join(", ");
  const isReady = count > 0 && extra.length === 0 && warnings.length === 0 && (missing.length === 0 || shipsShort);

  async function scan(text: string): Promise<void> {
    const found = await lookUp(text);
    const problem = found.ok
      ? pack(found.sku.code)
      : found.code === "sku_not_found"
        ? t("picking.unknown", { text })
        : t("picking.notChecked", { text, why: wording.refusal(found) });
    signalScan(!problem);
    if (problem) setWarnings((earlier) => [...earlier, problem]);
  }

  /** Gives why it was not counted. */
  function pack(sku: string): string | undefined {
    const quantity = owed.get(sku);
    if (quantity === undefined)
      return t(order.later.includes(skuKey(sku)) ? "picking.laterItem" : "picking.wrongItem", { sku });
    if (tally.unitsOf(sku) >= quantity) return t("picking.oneTooMany", { sku, quantity });
    tally.set(sku, `${tally.unitsOf(sku) + 1}`);
  }

  function shipmentFrom({ tracking }: Record<string, string>): object {
    const packed = lines.flatMap(({ sku, packed: quantity, picks }) => {
      if (quantity === 0) return [];
      return several ? shipmentLines({ sku, quantity }, picks, places.get(sku)) : { sku, quantity };
    });
    return {
      orderId: order.id,
      shipment: { id: tally.shipmentId, lines: packed, tracking: tracking?.trim() || undefined },
    };
  }

  function finish({ order: { id, status } }: { order: Order }): void {
    toast(t(status === "paid" ? "picking.shippedPart" : "picking.shipped", { id }));
    setShipsShort(false);
    if (status !== "paid") onShipped();
    else window.scrollTo(0, 0);
  }

  return (
    <>
      {order.note && (
        <Notice>
          <span className="whitespace-pre-line">{order.note}</span>
        </Notice>
      )}
      <ScanField label={t("picking.scan")} onScan={scan} disabled={ship.pending || ship.unanswered !== undefined} />
      {warnings.length > 0 && (
        <Notice
          tone="bad"
          action={
            <Button size="sm" onClick={() => setWarnings([])}>
              {t("picking.understood")}
            </Button>
          }
        >
          <span className="whitespace-pre-line">{warnings.join("\n")}</span>
        </Notice>
      )}
      <WriteForm
        key={tally.shipmentId}
        action={ship}
        input={shipmentFrom}
        onDone={finish}
        submitLabel={t("orders.ship.submit", { count })}
        disabled={!isReady && ship.unanswered === undefined}
      >
        <LineRows>
          {lines.map(({ sku, name, quantity, packed, picks }) => (
            <LineRow
              key={sku}
              {...{ sku, name }}
              typed={tally.typed.get(sku) ?? "0"}
              onType={(typed) => tally.set(sku, typed)}
              beside={
                <>
                  <span className="flex-1">{t("orders.outOf", { count: quantity })}</span>
                  {packed === quantity ? (
                    <CircleCheck role="img" aria-label={t("picking.packed")} className="m-1.5 size-5 text-good" />
                  ) : (
                    <Button
                      size="icon"
                      aria-label={t("picking.addOne", { sku })}
                      disabled={packed > quantity}
                      onClick={() => pack(sku)}
                    >
                      <Plus />
                    </Button>
                  )}
                </>
              }
            >
              {several && (
                <ShipFrom
                  sku={sku}
                  quantity={shipsShort && packed > 0 ? packed : quantity}
                  shelves={skus.find(({ code }) => code === sku)?.shelves ?? []}
                  planned={picks}
                  place={places.get(sku)}
                  onChange={(place) => setPlaces(new Map(places).set(sku, place))}
                />
              )}
            </LineRow>
          ))}
        </LineRows>
        {extra.length > 0 && (
          <Notice
            tone="bad"
            action={
              <Button
                size="sm"
                onClick={() => {
                  for (const { sku } of extra) tally.set(sku, `${owed.get(sku) ?? 0}`);
                }}
              >
                {t("picking.takenOut")}
              </Button>
            }
          >
            {t("picking.extra", { lines: list(extra) })}
          </Notice>
        )}
        {count > 0 && missing.length > 0 && (
          <Notice tone="warn">
            <p>{t("picking.missing", { lines: list(missing) })}</p>
            <Checkbox
              className="mt-1.5"
              label={t("picking.shipShort")}
              checked={shipsShort}
              onChange={(event) => setShipsShort(event.target.checked)}
            />
          </Notice>
        )}
        <TrackingField />
      </WriteForm>
    </>
  );
}
