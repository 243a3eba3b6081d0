import { CircleCheck, Plus, Printer } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useEffectEvent } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { MissesAbove } from "@/components/lines/misses";
import { ScanDesk } from "@/components/lines/scan-desk";
import { useSheetAction } from "@/components/lines/use-sheet-action";
import { useLocations } from "@/components/locations/use-locations";
import { useLinesWording } from "@/components/orders/line-list";
import { LineRow, LineRows } from "@/components/orders/line-row";
import { ShipFrom, shipmentLines, TrackingField, withShelves } from "@/components/orders/ship-fields";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Checkbox } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { fillParcel, piecesOf } from "@/lib/stock/order-bundles";
import type { PickLine, PickOrder, ShelvedSku, SlipLine } from "@/lib/stock/picking";
import { sumOf } from "@/lib/util/sum-of";
import { TakeOut } from "./left-box";
import { PackingSlips } from "./packing-slips";
import { type ParcelRequest, useParcel } from "./use-parcel";

export interface Shipped {
  orderId: string;
  shipmentId: string;
  /** Some of what was to be packed was missing. */
  isShort: boolean;
  /** The order is too large for one parcel, and its next is due. */
  goesOn: boolean;
}

export interface ParcelProps {
  order: PickOrder;
  skus: ShelvedSku[];
  /** It is `locked` while a warning or a shipment is about this order's box. */
  heading: (locked: boolean) => ReactNode;
  refresh: () => Promise<unknown>;
  onShipped: (shipped: Shipped) => void;
}

/** Checks each item as it goes into the box, and ships what is in it. */
export function Parcel({ order, skus, heading, refresh, onShipped }: ParcelProps): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const list = useLinesWording();
  const { several } = useLocations();
  const { sheet, entry, details, change } = useParcel(order);
  const ship = useSheetAction(sheet, useShopAction("shipInParts"), { refresh });
  const { tracking, shipsShort } = details;
  const places = new Map(details.places);

  const lines = order.lines.map((line) => {
    const typed = sheet.byKey.get(line.key)?.text ?? "0";
    return { ...line, typed, packed: unitsIn(typed) };
  });
  const count = sumOf(lines, ({ packed }) => packed);
  const { items, over } = fillParcel<SlipLine>(
    order.items ?? order.lines,
    new Map(lines.map(({ sku, packed, quantity }) => [sku, Math.min(packed, quantity)])),
  );
  const inBox = items.flatMap((item) => (item.packed > 0 ? { ...item, quantity: item.packed } : []));
  const toFollow = items.flatMap((item) =>
    item.packed < item.quantity ? { ...item, quantity: item.quantity - item.packed } : [],
  );
  // Parts of a bundle that is not whole.
  const strays = lines
    .map((line) => ({ ...line, quantity: over.get(line.sku) ?? 0 }))
    .filter(({ quantity }) => quantity > 0);
  const owed = new Map(lines.map(({ key, quantity }) => [key, quantity]));
  const missing = lines.flatMap((line) =>
    line.packed < line.quantity ? { ...line, quantity: line.quantity - line.packed } : [],
  );
  // Also what was packed before the order was edited.
  const extra = sheet.tallies
    .map(({ sku, text }) => ({
      key: sku.key,
      sku: sku.code,
      name: sku.name,
      quantity: unitsIn(text) - (owed.get(sku.key) ?? 0),
    }))
    .filter(({ quantity }) => quantity > 0);
  const isReady =
    count > 0 && extra.length + strays.length === 0 && entry.isSettled && (missing.length === 0 || shipsShort);

  function pack({ key, sku: code, name }: Pick<PickLine, "key" | "sku" | "name">, units: string | number): void {
    sheet.put([{ sku: { key, code, name }, text: `${units}` }]);
  }

  function takeOut(some: Omit<PickLine, "picks">[]): void {
    for (const line of some) pack(line, unitsIn(sheet.byKey.get(line.key)?.text) - line.quantity);
  }

  function request(): ParcelRequest {
    const byCode = new Map(lines.map((line) => [line.sku, line]));
    const pieces = inBox
      .flatMap(piecesOf)
      .map((piece) => ({ ...piece, place: places.get(byCode.get(piece.sku)?.key ?? "") }));
    const shipped = several
      ? shipmentLines(withShelves(pieces, (sku) => byCode.get(sku)?.picks ?? []))
      : inBox.map(({ sku, quantity }) => ({ sku, quantity }));
    const shipment = { id: newId(), lines: shipped, tracking: tracking.trim() || undefined };
    return { orderId: order.id, shipment };
  }

  function finish({ orderId, shipment }: ParcelRequest, isShort: boolean): void {
    const goesOn = order.later.length > 0;
    toast(t(isShort || goesOn ? "picking.shippedPart" : "picking.shipped", { id: orderId }));
    sheet.replace(undefined);
    onShipped({ orderId, shipmentId: shipment.id, isShort, goesOn });
    window.scrollTo(0, 0);
  }

  // The order tells what became of a shipment whose answer was lost.
  const hasShipped = !ship.pending && order.shipmentIds.some((id) => id === sheet.sent?.shipment.id);
  const finishLost = useEffectEvent(() => sheet.sent && finish(sheet.sent, shipsShort));
  useEffect(() => {
    if (hasShipped) finishLost();
  }, [hasShipped]);

  return (
    <>
      <Card className="grid max-w-2xl grid-cols-1 gap-4 p-4 print:hidden">
        {heading(!entry.isSettled || ship.pending)}
        {order.note && (
          <Notice>
            <span className="whitespace-pre-line">{order.note}</span>
          </Notice>
        )}
        <ScanDesk entry={entry} label={t("picking.scan")} />
        <WriteForm
          action={ship}
          input={request}
          // The order may have grown since it was last read.
          onDone={({ order: { status } }, sent) =>
            finish(sent, order.later.length > 0 ? missing.length > 0 : status === "paid")
          }
          submitLabel={t("orders.ship.submit", { count })}
          disabled={!isReady && ship.unanswered === undefined}
          onlyByButton
        >
          {order.items && <Bundles items={order.items} />}
          <LineRows>
            {lines.map(({ key, sku, name, quantity, typed, packed, picks }) => (
              <LineRow
                key={sku}
                {...{ sku, name, typed }}
                onType={(text) => pack({ key, sku, name }, text)}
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
                        onClick={() => pack({ key, sku, name }, packed + 1)}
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
                    place={places.get(key)}
                    onChange={(place) => change({ places: [...places.set(key, place)] })}
                  />
                )}
              </LineRow>
            ))}
          </LineRows>
          {extra.length > 0 && (
            <TakeOut onDone={() => takeOut(extra)}>{t("picking.extra", { lines: list(extra) })}</TakeOut>
          )}
          {count > 0 && missing.length > 0 && (
            <Notice tone="warn">
              <p>{t("picking.missing", { lines: list(missing) })}</p>
              <Checkbox
                className="mt-1.5"
                label={t("picking.shipShort")}
                checked={shipsShort}
                onChange={({ target }) => change({ shipsShort: target.checked })}
              />
              {shipsShort && strays.length === 0 && (
                <Button size="sm" className="mt-2 flex! text-ink" onClick={() => window.print()}>
                  <Printer />
                  {t("picking.printOwn")}
                </Button>
              )}
            </Notice>
          )}
          {shipsShort && strays.length > 0 && (
            <TakeOut onDone={() => takeOut(strays)}>{t("picking.strays", { lines: list(strays) })}</TakeOut>
          )}
          <TrackingField value={tracking} onChange={({ target }) => change({ tracking: target.value })} />
          <MissesAbove misses={entry.misses} />
        </WriteForm>
      </Card>
      {shipsShort && (
        <div className="not-print:hidden">
          <PackingSlips slips={[{ ...order, lines: inBox, toFollow }]} />
        </div>
      )}
    </>
  );
}

/** Which of the units below go together. */
function Bundles({ items }: { items: SlipLine[] }): ReactNode {
  const t = useTranslations("picking");
  const list = useLinesWording();
  return (
    <ul className="wrap-anywhere grid gap-1 rounded-lg bg-sunken px-3 py-2.5">
      {items.map(
        ({ sku, quantity, parts }) => parts && <li key={sku}>{t("bundle", { sku, quantity, parts: list(parts) })}</li>,
      )}
    </ul>
  );
}
