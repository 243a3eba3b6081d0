import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { QuantityInput } from "@/components/lines/quantity-input";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";
import { MAX_NOTE_CHARACTERS } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { sendBack, unitsOfShares } from "@/lib/stock/origins";
import { type Reason, WRITE_OFF_REASONS } from "@/lib/stock/records/ledger";
import { type Location, MAIN, unitsAt } from "@/lib/stock/records/location";
import type { Refusal } from "@/lib/stock/results";
import type { InventorySku, PlacedStock } from "@/lib/stock/views/inventory";
import { MoveRefusal } from "./move-refusal";
import { useLocations } from "./use-locations";
import { SPREAD, useSpreadWording } from "./use-spread-wording";

export interface UnitsTask {
  does: "move" | "setAside" | "putBack" | "writeOff";
  sku: InventorySku;
  stock: PlacedStock;
}

/** Whether the locations at each end sell, where that matters. The first reason is the default. */
const TASKS: Record<UnitsTask["does"], { from?: boolean; to?: boolean; reasons: readonly Reason[] }> = {
  move: { reasons: [] },
  setAside: { from: true, to: false, reasons: ["damaged", "return", "promotion", "correction"] },
  putBack: { from: false, to: true, reasons: [] },
  writeOff: { reasons: WRITE_OFF_REASONS },
};

const ACTIONS = { move: "moveStock", setAside: "moveStock", putBack: "putBack", writeOff: "changeStock" } as const;

/** Moves some units of one SKU, or writes them off. */
export function UnitsDialog({
  does,
  sku,
  stock,
  location,
  onClose,
}: UnitsTask & { location?: string; onClose: () => void }): ReactNode {
  const t = useTranslations("moves");
  const wording = useWording();
  const toast = useToast();
  const { all, selling, several, nameOf } = useLocations();
  const wordSpread = useSpreadWording();
  const action = useShopAction(ACTIONS[does]);
  const task = TASKS[does];
  const aside = all.filter(({ sells }) => !sells);
  // What is written off has most often been set aside first.
  const sources = (does === "writeOff" ? [...aside, ...selling] : all).filter(
    ({ id, sells }) => sells === (task.from ?? sells) && unitsAt(stock, id) > 0,
  );
  const [from, setFrom] = useState((sources.find(({ id }) => id === location) ?? sources[0])?.id ?? "");
  const targets = all.filter(({ id, sells }) => sells === (task.to ?? sells) && id !== from);
  const [typed, setTyped] = useState("1");
  const [chosen, setChosen] = useState<string>();
  const quantity = unitsIn(typed);
  const tracesBack = does === "putBack" && several;
  // Not read again while a write is in doubt, when the form must go on showing what was sent.
  const enabled = tracesBack && !action.pending && !action.unanswered;
  const read = useRead("origins", { sku: sku.code, location: from }, { enabled, fleeting: true });
  const origins = (!read.outdated && read.data?.origins) || undefined;
  // More than there are is sent as one move, so that the refusal has the whole number and nothing moves.
  const back = sendBack(origins ?? [], Math.max(quantity, 1), selling).slice(
    0,
    quantity > unitsAt(stock, from) ? 1 : undefined,
  );
  const usual = !tracesBack ? targets[0]?.id : back.length > 1 ? SPREAD : back[0]?.location;
  const to = targets.find(({ id }) => id === chosen)?.id ?? usual ?? "";
  const isTracing = tracesBack && !origins && !chosen;
  const [shortfall, setShortfall] = useState<{ moved: number; refusal: Refusal }>();

  function input({ reason, ...fields }: Record<string, string>): WriteInput<(typeof ACTIONS)[typeof does]> {
    const request = { id: newId(), note: fields.note?.trim() || undefined };
    setShortfall(undefined);
    if (does === "putBack")
      return { ...request, sku: sku.code, from, to: to === SPREAD ? back : [{ location: to, units: quantity }] };
    const details = { ...request, reason: reason as Reason | undefined };
    return does === "writeOff"
      ? { ...details, changes: [{ sku: sku.code, location: from, by: -quantity }] }
      : { ...details, from, to, lines: [{ sku: sku.code, quantity }] };
  }

  const options = (locations: Location[]): ReactNode =>
    locations.map(({ id, name }) => (
      <option key={id} value={id}>
        {t("holding", { name, units: unitsAt(stock, id) })}
      </option>
    ));

  return (
    <Dialog title={t(`${does}.heading`, { code: sku.code })} description={t(`${does}.help`)} onClose={onClose}>
      <WriteForm
        action={action}
        input={input}
        onDone={(outcome) => {
          if ("moved" in outcome && outcome.refusal) {
            setTyped(`${quantity - outcome.moved}`);
            return setShortfall({ moved: outcome.moved, refusal: outcome.refusal });
          }
          toast(t(`${does}.done`, { code: sku.code }));
          onClose();
        }}
        submitLabel={t(`${does}.submit`)}
        variant={does === "writeOff" ? "danger" : "primary"}
        disabled={isTracing}
        explained
        onCancel={onClose}
      >
        <div className="grid grid-cols-2 gap-4">
          <Field label={t("units")} hint={t("outOf", { units: unitsAt(stock, from) })}>
            <QuantityInput value={typed} onChange={({ target }) => setTyped(target.value)} required autoFocus />
          </Field>
          {task.reasons.length > 0 && (
            <Field label={t("reason")}>
              <Select name="reason">
                {task.reasons.map((reason) => (
                  <option key={reason} value={reason}>
                    {wording.reason(reason)}
                  </option>
                ))}
              </Select>
            </Field>
          )}
        </div>
        {(several || sources.length > 1 || (does === "writeOff" && !sources[0]?.sells)) && (
          <Field label={t("from")}>
            <Select value={from} onChange={(event) => setFrom(event.target.value)}>
              {options(sources)}
            </Select>
          </Field>
        )}
        {does !== "writeOff" && targets.length > 1 && (
          <Field
            label={t("to")}
            hint={
              origins &&
              to === usual &&
              t(
                unitsOfShares(origins.filter(({ location }) => targets.some(({ id }) => id === location))) >=
                  Math.min(quantity, unitsAt(stock, from))
                  ? "putBack.traced"
                  : "putBack.untraced",
                { main: nameOf(MAIN) },
              )
            }
          >
            <Select
              value={isTracing ? "" : to}
              onChange={({ target: { value } }) => setChosen(value === SPREAD ? undefined : value)}
            >
              {isTracing && <option value="">…</option>}
              {back.length > 1 && <option value={SPREAD}>{wordSpread(back)}</option>}
              {options(targets)}
            </Select>
          </Field>
        )}
        <Field label={t("note")}>
          <Input name="note" maxLength={MAX_NOTE_CHARACTERS} autoComplete="off" />
        </Field>
        {shortfall && <Notice tone="warn">{t("putBack.only", { units: shortfall.moved })}</Notice>}
        <MoveRefusal refusal={action.refusal ?? shortfall?.refusal ?? (isTracing ? read.refusal : null)} />
      </WriteForm>
    </Dialog>
  );
}
