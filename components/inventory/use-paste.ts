import { useTranslations } from "next-intl";
import { type Dispatch, useEffect, useEffectEvent } from "react";
import { useShop } from "@/components/shell/shop";
import { useWording } from "@/components/wording/use-wording";
import { MAX_LINES } from "@/lib/stock/limits";
import { skuKey } from "@/lib/stock/sku";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { countCellKey, isOverlaid } from "./cells";
import { readClipboard } from "./clipboard";
import { changesNothing, type Draft, type DraftAction } from "./drafts";
import type { SkuLine } from "./rows";
import { lookUpSkus } from "./use-inventory";

const MAX_CODES_NAMED = 10;

export interface PasteReport {
  text: string;
  tone: "info" | "warn";
}

const warn = (text: string): PasteReport => ({ text, tone: "warn" });

interface PasteOptions {
  enabled: boolean;
  lines: SkuLine[];
  dispatch: Dispatch<DraftAction>;
  /** Gets the SKUs whose counts the paste changed. */
  onPasted: (skus: InventorySku[]) => void;
  report: (report: PasteReport | null) => void;
}

/** A column of counts fills down from the cell it is pasted in. SKUs with counts can be pasted anywhere on the page. */
export function usePaste({ enabled, lines, dispatch, onPasted, report }: PasteOptions): void {
  const t = useTranslations("inventory.paste");
  const wording = useWording();
  const shop = useShop();

  function apply(entries: [SkuLine, string][]): number {
    const drafts = entries.map(
      ([{ sku, stock }, text]): Draft => ({ sku, text, seenActual: stock.actual, pasted: true }),
    );
    const changed = drafts.filter((draft) => !changesNothing(draft));
    dispatch({ type: "paste", drafts });
    onPasted(changed.map(({ sku }) => sku));
    return changed.length;
  }

  function pasteColumn(texts: string[], firstKey: string | undefined): PasteReport | null {
    if (firstKey === undefined) return warn(t("noCell"));
    const editable = lines.filter(({ sku }) => !sku.archived);
    const below = editable.slice(editable.findIndex(({ sku }) => sku.key === firstKey));
    if (texts.length > below.length) return warn(t("pastEnd", { counts: texts.length, rows: below.length }));
    apply(below.flatMap((line, row): [SkuLine, string][] => (texts[row] ? [[line, texts[row]]] : [])));
    return null;
  }

  async function pastePairs(pairs: [code: string, text: string][]): Promise<PasteReport> {
    const found = await lookUpSkus(
      shop.id,
      pairs.map(([code]) => code),
    );
    if (!found.ok) return warn(wording.refusal(found));
    const byKey = new Map(found.lines.filter(({ sku }) => !sku.archived).map((line) => [line.sku.key, line]));
    const known: [SkuLine, string][] = [];
    const unknown: string[] = [];
    for (const [code, text] of pairs) {
      const line = byKey.get(skuKey(code));
      if (line) known.push([line, text]);
      else unknown.push(code);
    }
    const changed = apply(known);
    const summary = t("done", { changed, same: known.length - changed });
    if (unknown.length === 0) return { text: summary, tone: "info" };
    const codes = unknown.slice(0, MAX_CODES_NAMED).join(", ") + (unknown.length > MAX_CODES_NAMED ? ", …" : "");
    return warn(`${summary} ${t("unknown", { count: unknown.length, codes })}`);
  }

  const onPaste = useEffectEvent((event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const cellKey = countCellKey(event.target);
    const isTable = /[\t\n]/.test(text.trim());
    if (!enabled || isOverlaid(event.target) || (cellKey === undefined && !isTable)) return;
    event.preventDefault();
    const clipboard = readClipboard(text);
    if (clipboard.shape === "column") report(pasteColumn(clipboard.texts, cellKey));
    else if (clipboard.shape === "pairs") void pastePairs(clipboard.pairs).then(report);
    else report(warn(t(clipboard.shape, { ...clipboard, max: MAX_LINES })));
  });

  useEffect(() => {
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);
}
