import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { withLiveStock } from "@/components/inventory/grid/rows";
import { MissesAbove } from "@/components/lines/misses";
import { ScanDesk } from "@/components/lines/scan-desk";
import { slimSku, useEntry } from "@/components/lines/use-entry";
import { useSheet } from "@/components/lines/use-sheet";
import { useSheetAction } from "@/components/lines/use-sheet-action";
import { unitsOf } from "@/components/orders/line-list";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { SearchInput } from "@/components/ui/search-input";
import { useToast } from "@/components/ui/toast";
import { MAX_LINES, MAX_NOTE_CHARACTERS } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { MAIN, SET_ASIDE } from "@/lib/stock/records/location";
import { LocationSelect } from "./location-select";
import { MoveRefusal } from "./move-refusal";
import { type MoveLine, MoveTable } from "./move-table";
import { useLocations } from "./use-locations";

const POLL_MS = 3_000;

interface MoveDetails {
  from: string;
  to: string;
  note: string;
}

/** Moves many SKUs in one step. They are typed beside what the source holds, pasted or scanned. */
export function MoveDialog({ location = MAIN, onClose }: { location?: string; onClose: () => void }): ReactNode {
  const t = useTranslations("moves");
  const toast = useToast();
  const { selling, nameOf } = useLocations();
  // Kept with the first line, which then belongs to these locations wherever the dialog is opened next.
  const usual = { from: location, to: location, note: "" };
  const sheet = useSheet<MoveLine, MoveDetails, WriteInput<"moveStock">>("move", {
    start: { tallies: [], details: usual },
  });
  const { from, to: chosenTo, note } = sheet.details ?? usual;
  const to = chosenTo === from ? (selling.find(({ id }) => id !== from)?.id ?? SET_ASIDE) : chosenTo;
  const change = (changes: Partial<MoveDetails>): void => sheet.setDetails({ from, to, note, ...changes });
  const [q, setQ] = useState("");
  const action = useSheetAction(sheet, useShopAction("moveStock"), {
    afterSaving: ({ details }) => ({ tallies: [], details: details && { ...details, note: "" } }),
  });
  const entry = useEntry<MoveLine>({
    name: "move",
    sheet,
    skuOf: slimSku,
    lists: "replace",
    lineOf({ sku, total }) {
      action.reset();
      return { sku, text: `${total}`, pinned: true };
    },
  });

  const lines = sheet.tallies.flatMap(({ sku, text }) =>
    unitsIn(text) ? { sku: sku.code, quantity: unitsIn(text) } : [],
  );
  const total = unitsOf(lines);

  const listed = useRead("inventory", { location: from, view: "here", q }, { held: true }).data;
  const listedSkus = listed?.stored.skus ?? [];
  // Whatever will move is always in sight, however the search has changed.
  const first = sheet.tallies.filter(({ sku, pinned }) => pinned || !listedSkus.some(({ key }) => key === sku.key));
  const shown = [...first.map(({ sku }) => sku).reverse(), ...listedSkus.map(slimSku)];
  const skus = [...new Map(shown.map((sku) => [sku.key, sku])).values()];
  const body = { codes: skus.slice(0, MAX_LINES).map(({ code }) => code) };
  const live = useRead("inventory-live", body, { pollMs: POLL_MS }).data;

  function leave(): void {
    sheet.replace(undefined);
    entry.dismissReport();
    entry.forget(() => true);
    onClose();
  }

  function close(): void {
    const hasWork = lines.length + entry.misses.length > 0;
    if (sheet.sent || !hasWork || window.confirm(t("leave"))) leave();
  }

  return (
    <Dialog title={t("title")} description={t("help")} size="lg" onClose={close}>
      <div className="mb-3 grid grid-cols-1 gap-4">
        <fieldset
          disabled={sheet.sent !== undefined}
          className="grid min-w-0 grid-cols-2 gap-3"
          onChange={action.reset}
        >
          <Field label={t("from")}>
            <LocationSelect value={from} onChange={({ target }) => change({ from: target.value })} />
          </Field>
          <Field label={t("to")}>
            <LocationSelect except={from} value={to} onChange={({ target }) => change({ to: target.value })} />
          </Field>
        </fieldset>
        <ScanDesk entry={entry}>
          <SearchInput label={t("search")} value={q} onSearch={setQ} />
        </ScanDesk>
      </div>
      <WriteForm
        action={action}
        input={() => ({ id: newId(), from, to, note: note.trim() || undefined, lines })}
        onDone={() => {
          toast(t("done", { units: total, to: nameOf(to) }));
          // A scan that came too late for this move is for the next.
          if (entry.hasMisses()) entry.dismissReport();
          else leave();
        }}
        submitLabel={t("submit", { units: total })}
        disabled={!sheet.sent && (lines.length === 0 || !entry.isSettled)}
        explained
        onlyByButton
        onCancel={close}
      >
        {listed && (
          <MoveTable
            stocks={withLiveStock([...listedSkus, ...(live?.stored?.skus ?? [])], live ?? listed)}
            problems={(action.refusal && "lines" in action.refusal && action.refusal.lines) || []}
            {...{ skus, from, to, sheet }}
          />
        )}
        {listed?.nextCursor && <p className="-mt-2 text-muted text-xs">{t("more")}</p>}
        <Input
          aria-label={t("note")}
          placeholder={t("note")}
          maxLength={MAX_NOTE_CHARACTERS}
          autoComplete="off"
          value={note}
          onChange={({ target }) => change({ note: target.value })}
        />
        <MissesAbove misses={entry.misses} />
        <MoveRefusal refusal={action.refusal} />
      </WriteForm>
    </Dialog>
  );
}
