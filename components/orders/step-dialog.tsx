import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { useLocations } from "@/components/locations/use-locations";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { useToast } from "@/components/ui/toast";
import type { Line, Return } from "@/lib/stock/commands";
import { MAX_LINES } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import type { PickSource } from "@/lib/stock/picking";
import { SET_ASIDE } from "@/lib/stock/records/location";
import { type OrderLine, unshipped } from "@/lib/stock/records/order";
import type { OrderStory } from "@/lib/stock/views/orders";
import { unitsOf } from "./line-list";
import { LineRow, LineRows } from "./line-row";
import { OrderForm } from "./order-form";
import { NOT_RESTOCKED, ReturnTo, waysBack } from "./return-to";
import { ShipFrom, shipmentLines, TrackingField } from "./ship-fields";

/** What can be done to some of an order's units, and to how many of a line's. */
export const STEPS = {
  ship: { action: "shipInParts", left: unshipped },
  cancel: { action: "cancelOrder", left: unshipped },
  return: { action: "returnOrder", left: (line: OrderLine): number => line.shipped - line.returned },
} as const;
export type Step = keyof typeof STEPS;

interface Row {
  sku: string;
  name: string;
  left: number;
  typed: string;
  /** Where its units leave from or go to, once the seller has said. */
  place?: string;
}

interface StepDialogProps {
  step: Step;
  story: OrderStory;
  onClose: () => void;
}

export function StepDialog({ step, story: { order, skus }, onClose }: StepDialogProps): ReactNode {
  const t = useTranslations("orders");
  const toast = useToast();
  const { several, selling } = useLocations();
  const { action, left } = STEPS[step];
  const write = useShopAction(action);
  // Both stay as they were on opening: a second try is then the same request, whatever the first one did.
  const [id] = useState(newId);
  const [rows, setRows] = useState<Row[]>(() =>
    order.lines
      .map((line, index) => ({
        sku: line.sku,
        name: skus[index]?.name ?? "",
        left: left(line),
        typed: `${left(line)}`,
      }))
      .filter((row) => row.left > 0),
  );
  const counted = rows.map((row) => ({ ...row, quantity: unitsIn(row.typed) }));
  const chosen = counted.filter(({ quantity }) => quantity > 0);
  const count = unitsOf(chosen);
  const byCode = new Map(skus.map((sku) => [sku.code, sku]));
  const shelvesOf = (sku: string): PickSource[] => byCode.get(sku)?.shelves ?? [];
  const back = step === "return" ? waysBack(counted, (sku) => byCode.get(sku)?.shippedFrom ?? [], selling) : [];

  function commandFrom(fields: Record<string, string>): WriteInput<typeof action> {
    const lineOf = ({ sku, quantity }: Line): Line => ({ sku, quantity });
    const orderId = order.id;
    const request = { id, expectedVersion: order.version };
    if (step === "cancel") return { orderId, part: { ...request, lines: chosen.map(lineOf) } };
    if (step === "ship") {
      const drawn = chosen.flatMap((row) =>
        several ? shipmentLines(row, shelvesOf(row.sku), row.place) : lineOf(row),
      );
      // Too many to spell out. The engine draws on the locations in the same order.
      const lines = drawn.length <= MAX_LINES ? drawn : chosen.flatMap((row) => shipmentLines(row, [], row.place));
      return { orderId, shipment: { ...request, lines, tracking: fields.tracking?.trim() || undefined } };
    }
    const lines = counted.flatMap(({ sku, quantity, place }, index): Return["lines"] => {
      if (quantity === 0) return [];
      if (place === NOT_RESTOCKED) return [{ sku, quantity, restock: false }];
      const shares = place ? [{ location: place, units: quantity }] : (back[index] ?? []);
      return shares.map(({ location, units }) => ({ sku, quantity: units, location }));
    });
    return { orderId, part: { ...request, lines } };
  }

  /** For a line of which only some units are damaged. */
  function split(row: Row, index: number): void {
    const place = row.place === SET_ASIDE ? undefined : SET_ASIDE;
    setRows(rows.toSpliced(index, 1, { ...row, typed: `${unitsIn(row.typed) - 1}` }, { ...row, typed: "1", place }));
  }

  function finish(): void {
    toast(t(`${step}.done`, { count }));
    onClose();
  }

  return (
    <Dialog
      title={t(`${step}.title`, { id: order.id })}
      description={t(`${step}.help`, { status: order.status })}
      onClose={onClose}
    >
      <OrderForm
        action={write}
        input={commandFrom}
        onDone={finish}
        submitLabel={t(`${step}.submit`, { count })}
        variant={step === "cancel" ? "danger" : "primary"}
        disabled={count === 0}
        onCancel={onClose}
        cancelLabel={t("back")}
      >
        <LineRows>
          {rows.map((row, index) => {
            const { sku, name, typed, place } = row;
            const quantity = unitsIn(typed);
            const onPlace = (next?: string): void => setRows(rows.with(index, { ...row, place: next }));
            return (
              <LineRow
                key={index}
                {...{ sku, name, typed }}
                onType={(next) => setRows(rows.with(index, { ...row, typed: next }))}
                beside={t("outOf", { count: row.left })}
              >
                {quantity > 0 &&
                  (step === "return" ? (
                    <>
                      <ReturnTo sku={sku} place={place} back={back[index] ?? []} onChange={onPlace} />
                      {quantity > 1 && (
                        <Button aria-label={t("return.splitOf", { sku })} onClick={() => split(row, index)}>
                          {t("return.split")}
                        </Button>
                      )}
                    </>
                  ) : (
                    step === "ship" &&
                    several && <ShipFrom {...{ sku, quantity, place }} shelves={shelvesOf(sku)} onChange={onPlace} />
                  ))}
              </LineRow>
            );
          })}
        </LineRows>
        {step === "ship" && <TrackingField />}
      </OrderForm>
    </Dialog>
  );
}
