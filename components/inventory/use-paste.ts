import { useTranslations } from "next-intl";
import { type Dispatch, useEffect, useEffectEvent } from "react";
import { useShop } from "@/components/shell/shop";
import { codeKeys, readCode } from "@/lib/stock/codes";
import { readCount, settledMark } from "@/lib/stock/counts";
import { MAX_LINES } from "@/lib/stock/limits";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { countCellKey, isOverlaid } from "./cells";
import { mayBeHeadings, type PastedRow, type PastedTable, readClipboard } from "./clipboard";
import type { DraftAction, Drafts } from "./drafts";
import { readEntry, resultOf } from "./entry";
import type { SkuLine } from "./rows";
import type { Report } from "./use-counting";
import { lookUpSkus } from "./use-inventory";

const MAX_ROWS_NAMED = 10;

const warn = (text: string): Report => ({ sentences: [text], tone: "warn" });

interface PasteOptions {
  enabled: boolean;
  lines: SkuLine[];
  drafts: Drafts;
  dispatch: Dispatch<DraftAction>;
  /** Gets the SKUs whose counts the paste changed. */
  onPasted: (skus: InventorySku[]) => void;
  report: (report: Report | null) => void;
}

/** A column of counts fills down from the cell it is pasted in. SKUs with counts can be pasted anywhere on the page. */
export function usePaste({ enabled, lines, drafts, dispatch, onPasted, report }: PasteOptions): void {
  const t = useTranslations("inventory.paste");
  const shop = useShop();

  /** `describe` makes the report, given a sentence on what was pasted. */
  function apply(entries: [SkuLine, string][], describe: (sentence: string) => Report | null): Report | null {
    const frozen = entries.find(([{ sku }]) => drafts.get(sku.key)?.sentIn);
    if (frozen) return warn(t("unanswered", { code: frozen[0].sku.code }));
    const pasted = { mark: settledMark(entries.map(([, text]) => text)) };
    const inputs = entries.map(([{ sku, stock }, text]) => ({ sku, text, pasted, actual: stock.actual }));
    const changed = inputs.filter((input) => resultOf(readEntry(input), input.actual) !== input.actual);
    const unreadable = changed.filter((input) => "error" in readEntry(input)).length;
    dispatch({ type: "paste", inputs });
    onPasted(changed.map(({ sku }) => sku));
    return describe(
      t("done", { changed: changed.length - unreadable, same: inputs.length - changed.length, unreadable }),
    );
  }

  function pasteColumn(texts: string[], firstKey: string | undefined): Report | null {
    if (firstKey === undefined) return warn(t("noCell"));
    const editable = lines.filter(({ sku }) => !sku.archived);
    const first = editable.findIndex(({ sku }) => sku.key === firstKey);
    const below = first < 0 ? [] : editable.slice(first);
    if (texts.length > below.length) return warn(t("pastEnd", { counts: texts.length, rows: below.length }));
    const entries = below.map((line, row): [SkuLine, string] => [line, texts[row] ?? ""]);
    return apply(
      entries.filter(([, text]) => readCount(text) !== null),
      () => null,
    );
  }

  async function pasteTable({ pairs, noCount, noCode, repeated }: PastedTable): Promise<Report | null> {
    const found = await lookUpSkus(
      shop.id,
      pairs.flatMap(({ code }) => codeKeys(code)),
    );
    if (!found.ok) return warn(t("noAnswer"));
    const byKey = new Map(found.lines.map((line) => [line.sku.key, line]));
    const known: [SkuLine, string][] = [];
    const [headings, unknown, archived]: [PastedRow[], PastedRow[], PastedRow[]] = [[], [], []];
    for (const pair of pairs) {
      const [line] = codeKeys(pair.code).flatMap((key) => byKey.get(key) ?? []);
      if (!line) (pair === pairs[0] && mayBeHeadings(pair) ? headings : unknown).push(pair);
      else if (line.sku.archived) archived.push(pair);
      else known.push([line, pair.text]);
    }
    const leftOut = { headings, repeated, noCount, noCode, unknown, archived };
    const sentences = Object.entries(leftOut).flatMap(([why, rows]) => {
      const named = rows.slice(0, MAX_ROWS_NAMED).map(({ row, code }) => (why === "noCode" ? row : readCode(code)));
      const list = [...named, ...(rows.length > MAX_ROWS_NAMED ? ["…"] : [])].join(", ");
      return rows.length > 0 ? t(`leftOut.${why as keyof typeof leftOut}`, { count: rows.length, list }) : [];
    });
    const tone = [noCount, noCode, unknown, archived].some((rows) => rows.length > 0) ? "warn" : "info";
    return apply(known, (done) => ({ tone, sentences: [done, ...sentences] }));
  }

  const onPaste = useEffectEvent((event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const cellKey = countCellKey(event.target);
    const isTable = /[\t\n]/.test(text.trim());
    if (!enabled || isOverlaid(event.target) || (cellKey === undefined && !isTable)) return;
    event.preventDefault();
    const clipboard = readClipboard(text);
    if (clipboard.shape === "column") report(pasteColumn(clipboard.texts, cellKey));
    else if (clipboard.shape === "pairs") void pasteTable(clipboard).then(report);
    else report(warn(t(clipboard.shape, { ...clipboard, max: MAX_LINES })));
  });

  useEffect(() => {
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);
}
