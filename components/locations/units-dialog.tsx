import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { WriteForm } from "@/components/data/write-form";
import { QuantityInput } from "@/components/lines/quantity-input";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";
import { MAX_NOTE_CHARACTERS } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { type Reason, WRITE_OFF_REASONS } from "@/lib/stock/records/ledger";
import { type Location, unitsAt } from "@/lib/stock/records/location";
import type { InventorySku, PlacedStock } from "@/lib/stock/views/inventory";
import { MoveRefusal } from "./move-refusal";
import { useLocations } from "./use-locations";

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
  const { all, selling, several } = useLocations();
  const action = useShopAction(does === "writeOff" ? "changeStock" : "moveStock");
  const task = TASKS[does];
  const aside = all.filter(({ sells }) => !sells);
  // What is written off has most often been set aside first.
  const sources = (does === "writeOff" ? [...aside, ...selling] : all).filter(
    ({ id, sells }) => sells === (task.from ?? sells) && unitsAt(stock, id) > 0,
  );
  const [from, setFrom] = useState((sources.find(({ id }) => id === location) ?? sources[0])?.id ?? "");
  const targets = all.filter(({ id, sells }) => sells === (task.to ?? sells) && id !== from);

  function input({
    to = targets[0]?.id ?? "",
    reason,
    ...fields
  }: Record<string, string>): WriteInput<"changeStock" | "moveStock"> {
    const quantity = unitsIn(fields.quantity);
    const details = { id: newId(), reason: reason as Reason | undefined, note: fields.note?.trim() || undefined };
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
        onDone={() => {
          toast(t(`${does}.done`, { code: sku.code }));
          onClose();
        }}
        submitLabel={t(`${does}.submit`)}
        variant={does === "writeOff" ? "danger" : "primary"}
        explained
        onCancel={onClose}
      >
        <div className="grid grid-cols-2 gap-4">
          <Field label={t("units")} hint={t("outOf", { units: unitsAt(stock, from) })}>
            <QuantityInput name="quantity" defaultValue={1} required autoFocus />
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
          <Field label={t("to")}>
            <Select name="to">{options(targets)}</Select>
          </Field>
        )}
        <Field label={t("note")}>
          <Input name="note" maxLength={MAX_NOTE_CHARACTERS} autoComplete="off" />
        </Field>
        <MoveRefusal refusal={action.refusal} />
      </WriteForm>
    </Dialog>
  );
}
