import { useTranslations } from "next-intl";
import { type ClipboardEvent, type ReactNode, useState } from "react";
import { moveStockAction } from "@/app/shops/[shopId]/inventory/actions";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { withLiveStock } from "@/components/inventory/rows";
import { GiveBarcodeDialog } from "@/components/scan/give-barcode-dialog";
import { ScanField } from "@/components/scan/scan-field";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { SearchInput } from "@/components/ui/search-input";
import { useToast } from "@/components/ui/toast";
import { useLeaveGuard } from "@/components/ui/use-leave-guard";
import { MAX_LINES, MAX_NOTE_CHARACTERS } from "@/lib/stock/limits";
import { MAIN, SET_ASIDE } from "@/lib/stock/location";
import type { InventoryPage, LiveStock } from "@/lib/stock/views/inventory";
import { LocationSelect } from "./location-select";
import { MoveRefusal } from "./move-refusal";
import { MoveTable } from "./move-table";
import { useLocations } from "./use-locations";
import { useMoveLines } from "./use-move-lines";

const POLL_MS = 3_000;
const MAX_TROUBLES_SHOWN = 3;

/** Moves many SKUs in one step. They are typed beside what the source holds, pasted or scanned. */
export function MoveDialog({ location = MAIN, onClose }: { location?: string; onClose: () => void }): ReactNode {
  const t = useTranslations("moves");
  const scanWords = useTranslations("scan");
  const toast = useToast();
  const { selling, nameOf } = useLocations();
  const [from, setFrom] = useState(location);
  const [chosenTo, setTo] = useState(from);
  const to = chosenTo === from ? (selling.find(({ id }) => id !== from)?.id ?? SET_ASIDE) : chosenTo;
  const [q, setQ] = useState("");
  const [giving, setGiving] = useState<string>();
  const move = useMoveLines();
  const action = useShopAction(moveStockAction);
  const locked = action.pending || action.unanswered !== undefined;

  const entered = [...move.lines.values()];
  const wanted = entered.filter(({ quantity }) => Number(quantity) > 0);
  const total = wanted.reduce((sum, { quantity }) => sum + Number(quantity), 0);
  useLeaveGuard(wanted.length > 0, t("leave"));

  const listed = useRead<InventoryPage>("inventory", { location: from, view: "here", q }, { held: true }).data;
  const listedSkus = listed?.stored.skus ?? [];
  // Whatever will move is always in sight, however the search has changed.
  const first = entered.filter(({ sku, pinned }) => pinned || !listedSkus.some(({ key }) => key === sku.key));
  const skus = [...new Map([...first.map(({ sku }) => sku), ...listedSkus].map((sku) => [sku.key, sku])).values()];
  const body = { codes: skus.slice(0, MAX_LINES).map(({ code }) => code) };
  const live = useRead<LiveStock>("inventory-live", {}, { body, pollMs: POLL_MS }).data;

  function onPaste(event: ClipboardEvent): void {
    const text = event.clipboardData.getData("text/plain");
    if (locked || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    action.reset();
    move.paste(text);
  }

  function close(): void {
    if (locked || wanted.length === 0 || window.confirm(t("leave"))) onClose();
  }

  return (
    <Dialog title={t("title")} description={t("help")} size="lg" onClose={close}>
      <div onPaste={onPaste}>
        <WriteForm
          action={action}
          input={({ note }) => ({
            id: newId(),
            from,
            to,
            note: note?.trim() || undefined,
            lines: wanted.map(({ sku, quantity }) => ({ sku: sku.code, quantity: Number(quantity) })),
          })}
          onDone={() => {
            toast(t("done", { units: total, to: nameOf(to) }));
            onClose();
          }}
          submitLabel={t("submit", { units: total })}
          disabled={wanted.length === 0 || move.busy}
          explained
          onCancel={close}
        >
          <div className="grid grid-cols-2 gap-3">
            <Field label={t("from")}>
              <LocationSelect value={from} onChange={(event) => setFrom(event.target.value)} />
            </Field>
            <Field label={t("to")}>
              <LocationSelect except={from} value={to} onChange={(event) => setTo(event.target.value)} />
            </Field>
          </div>
          <div className="grid gap-3 sm:grid-cols-2">
            <ScanField disabled={locked} onScan={move.scan} />
            {/* Enter here searches, and must not send the move. */}
            <SearchInput
              label={t("search")}
              value={q}
              onSearch={setQ}
              onKeyDownCapture={(event) => event.key === "Enter" && event.preventDefault()}
            />
          </div>
          {move.troubles.slice(0, MAX_TROUBLES_SHOWN).map(({ text, barcode }) => (
            <Notice
              key={text}
              tone="warn"
              action={
                barcode && (
                  <Button size="sm" className="-my-1 text-ink" onClick={() => setGiving(barcode)}>
                    {scanWords("give.open")}
                  </Button>
                )
              }
            >
              {text}
            </Notice>
          ))}
          {listed && (
            <MoveTable
              rows={withLiveStock(skus, live ?? listed)}
              problems={(action.refusal && "lines" in action.refusal && action.refusal.lines) || []}
              {...{ from, to, move }}
            />
          )}
          {listed?.nextCursor && <p className="-mt-2 text-muted text-xs">{t("more")}</p>}
          <Input
            name="note"
            aria-label={t("note")}
            placeholder={t("note")}
            maxLength={MAX_NOTE_CHARACTERS}
            autoComplete="off"
          />
          <MoveRefusal refusal={action.refusal} />
        </WriteForm>
      </div>
      {giving && (
        <GiveBarcodeDialog barcode={giving} onGiven={() => move.scan(giving)} onClose={() => setGiving(undefined)} />
      )}
    </Dialog>
  );
}
