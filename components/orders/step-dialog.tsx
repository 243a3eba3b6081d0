import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { useLocations } from "@/components/locations/use-locations";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { piecesOf } from "@/lib/stock/order-bundles";
import { byLocation } from "@/lib/stock/origins";
import type { PickSource } from "@/lib/stock/picking";
import { SET_ASIDE } from "@/lib/stock/records/location";
import type { OrderStory } from "@/lib/stock/views/orders";
import { groupBy } from "@/lib/util/group-by";
import { unitsOf, usePieceName } from "./line-list";
import { LineRow, LineRows } from "./line-row";
import { OrderForm } from "./order-form";
import { ReturnTo, returnLines, withWaysBack } from "./return-to";
import { ShipFrom, shipmentLines, TrackingField, withShelves } from "./ship-fields";
import { partRowsOf, rowsOf, type Step, type StepRow } from "./step-rows";

const ACTIONS = { ship: "shipInParts", cancel: "cancelOrder", return: "returnOrder" } as const;

interface StepDialogProps {
  step: Step;
  story: OrderStory;
  onClose: () => void;
}

export function StepDialog({ step, story: { order, skus }, onClose }: StepDialogProps): ReactNode {
  const t = useTranslations("orders");
  const toast = useToast();
  const nameOf = usePieceName();
  const { several, selling } = useLocations();
  const action = ACTIONS[step];
  const write = useShopAction(action);
  // Both stay as they were on opening: a second try is then the same request, whatever the first one did.
  const [id] = useState(newId);
  const [rows, setRows] = useState(() => order.lines.flatMap((line) => rowsOf(step, line)));
  const [isByParts, setIsByParts] = useState(false);
  const chosen = rows
    .map((row, index) => ({ ...row, index, quantity: unitsIn(row.typed) }))
    .filter(({ quantity }) => quantity > 0);
  const pieces = chosen.flatMap(({ index, bundle, place, from, ...row }) =>
    piecesOf(row).map((piece) => ({ bundle, ...piece, index, place: place ?? from?.get(piece.sku) })),
  );
  const count = unitsOf(pieces);
  const byCode = new Map(skus.map((sku) => [sku.code, sku]));
  const shelvesOf = (sku: string): PickSource[] => byCode.get(sku)?.shelves ?? [];
  const leaving = step === "ship" && several ? withShelves(pieces, shelvesOf) : [];
  const coming = step === "return" ? withWaysBack(pieces, (sku) => byCode.get(sku)?.shippedFrom ?? [], selling) : [];
  const [leavingOf, comingOf] = [groupBy(leaving, ({ index }) => index), groupBy(coming, ({ index }) => index)];
  const isWaiting = step !== "return" && order.lines.some(({ waiting }) => waiting);

  function commandFrom(fields: Record<string, string>): WriteInput<typeof action> {
    const orderId = order.id;
    const request = {
      id,
      expectedVersion: order.version,
      lines: chosen.map(({ sku, quantity }) => ({ sku, quantity })),
    };
    if (step === "cancel") return { orderId, part: request };
    if (step === "ship") {
      const lines = several ? shipmentLines(leaving) : request.lines;
      return { orderId, shipment: { ...request, lines, tracking: fields.tracking?.trim() || undefined } };
    }
    const lines = chosen.flatMap((row) => returnLines(row, comingOf.get(row.index) ?? []));
    return { orderId, part: { ...request, lines } };
  }

  /** For a line of which only some units are damaged. */
  function split(row: StepRow, index: number): void {
    const place = row.place === SET_ASIDE ? undefined : SET_ASIDE;
    setRows(rows.toSpliced(index, 1, { ...row, typed: `${unitsIn(row.typed) - 1}` }, { ...row, typed: "1", place }));
  }

  function takeApart({ sku }: StepRow): void {
    const isOwn = (row: StepRow): boolean => row.sku === sku && row.parts !== undefined;
    const parts = order.lines.filter((line) => line.sku === sku).flatMap(partRowsOf);
    // Only some of the order is back, so no line stays as full as it opened. After that, each quantity is the seller's.
    const others = isByParts ? rows : rows.map((row) => ({ ...row, typed: "0" }));
    setRows(others.toSpliced(rows.findIndex(isOwn), 0, ...parts).filter((row) => !isOwn(row)));
    setIsByParts(true);
    write.reset();
  }

  function finish(): void {
    toast(t(`${step}.done`, { count }));
    onClose();
  }

  function whereFrom(row: StepRow, index: number): ReactNode {
    return leavingOf.get(index)?.map(({ sku, bundle, quantity, place, shelves }) => (
      <div key={sku} className="flex min-w-0 basis-full items-center gap-2">
        {bundle && <span className="wrap-anywhere w-1/4 text-[13px]">{t("line", { sku, quantity })}</span>}
        <ShipFrom
          {...{ quantity, place }}
          sku={nameOf({ sku, bundle })}
          shelves={shelvesOf(sku)}
          planned={shelves}
          onChange={(next) => setRows(rows.with(index, { ...row, from: new Map(row.from).set(sku, next) }))}
        />
      </div>
    ));
  }

  function whereTo(row: StepRow, index: number): ReactNode {
    const [sku, own] = [nameOf(row), comingOf.get(index)];
    if (!own && !row.parts) return undefined;
    return (
      <>
        {own && (
          <ReturnTo
            sku={sku}
            place={row.place}
            back={byLocation(own.flatMap(({ back }) => back))}
            onChange={(place) => setRows(rows.with(index, { ...row, place }))}
          />
        )}
        {unitsIn(row.typed) > 1 && (
          <Button aria-label={t("return.splitOf", { sku })} onClick={() => split(row, index)}>
            {t("return.split")}
          </Button>
        )}
        {row.parts && (
          <Button aria-label={t("return.partsOf", { sku })} onClick={() => takeApart(row)}>
            {t("return.parts")}
          </Button>
        )}
      </>
    );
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
        {isWaiting && <Notice>{t(step === "ship" ? "waiting.shipHelp" : "waiting.cancelHelp")}</Notice>}
        <LineRows>
          {rows.map((row, index) => {
            const { sku, parts, bundle, waiting, typed } = row;
            return (
              <LineRow
                key={index}
                {...{ sku, parts, bundle, waiting, typed }}
                name={byCode.get(sku)?.name ?? ""}
                onType={(next) => setRows(rows.with(index, { ...row, typed: next }))}
                beside={t("outOf", { count: row.left })}
              >
                {step === "return" ? whereTo(row, index) : whereFrom(row, index)}
              </LineRow>
            );
          })}
        </LineRows>
        {step === "ship" && <TrackingField />}
      </OrderForm>
    </Dialog>
  );
}
