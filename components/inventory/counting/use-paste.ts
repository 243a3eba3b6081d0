import { useTranslations } from "next-intl";
import { type Dispatch, useEffect, useEffectEvent, useState } from "react";
import { isList, readList } from "@/components/lines/read-list";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { firstOf } from "@/components/wording/first-of";
import { useWording } from "@/components/wording/use-wording";
import { MAX_LINES } from "@/lib/stock/limits";
import { readCount, settledMark } from "@/lib/stock/numbers/counts";
import { unitsAt } from "@/lib/stock/records/location";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { countCellKey, isOverlaid } from "../grid/cells";
import type { SkuLine } from "../grid/rows";
import { cellKey, MAIN_SHELF, partsOfCellKey, type Shelf } from "../grid/shelves";
import type { DraftAction, Drafts } from "./drafts";
import { readEntry, resultOf } from "./entry";
import { columnOf, countsOf, type LeftOut } from "./pasted-counts";
import type { GridReport } from "./report-notice";

const MAX_ROWS_NAMED = 10;

const warn = (text: string): GridReport => ({ sentences: [text], tone: "warn" });

interface PasteOptions {
  enabled: boolean;
  /** The question of a paste's location is still on screen. */
  asking: boolean;
  /** The location in view. */
  place: Shelf | undefined;
  lines: SkuLine[];
  drafts: Drafts;
  dispatch: Dispatch<DraftAction>;
  /** Gets the SKUs whose counts the paste changed. */
  onPasted: (skus: InventorySku[]) => void;
  report: (report: GridReport | null) => void;
}

/** A column of counts fills down from the cell it is pasted in. SKUs with counts can be pasted anywhere on the page. */
export function usePaste({ enabled, asking, place, lines, drafts, dispatch, onPasted, report }: PasteOptions): void {
  const t = useTranslations("inventory.paste");
  const shop = useShop();
  const wording = useWording();
  const { all, several } = useLocations();
  /** Counts that wait to be told their location. */
  const [unplaced, setUnplaced] = useState<string>();

  /** `describe` makes the report, given a sentence on what was pasted. */
  function apply(
    at: Shelf,
    entries: [SkuLine, string][],
    describe: (sentence: string) => GridReport | null,
  ): GridReport | null {
    const frozen = entries.find(([{ sku }]) => drafts.get(cellKey({ sku, at }))?.sentIn);
    if (frozen) return warn(t("unanswered", { code: frozen[0].sku.code }));
    const pasted = { mark: settledMark(entries.map(([, text]) => text)) };
    const inputs = entries.map(([{ sku, stock }, text]) => ({ sku, at, text, pasted, actual: unitsAt(stock, at.id) }));
    const changed = inputs.filter((input) => resultOf(readEntry(input), input.actual) !== input.actual);
    const unreadable = changed.filter((input) => "error" in readEntry(input)).length;
    dispatch({ type: "paste", inputs });
    onPasted(changed.map(({ sku }) => sku));
    return describe(
      t("done", { changed: changed.length - unreadable, same: inputs.length - changed.length, unreadable }),
    );
  }

  function pasteColumn(texts: string[], firstKey: string | undefined): GridReport | null {
    if (firstKey === undefined) return warn(t("noCell"));
    const { skuKey, location } = partsOfCellKey(firstKey);
    const at = all.find(({ id }) => id === location);
    if (!at) return warn(t("noCell"));
    const editable = lines.filter(({ sku }) => !sku.archived);
    const first = editable.findIndex(({ sku }) => sku.key === skuKey);
    const below = first < 0 ? [] : editable.slice(first);
    if (texts.length > below.length) return warn(t("pastEnd", { counts: texts.length, rows: below.length }));
    const entries = below.map((line, row): [SkuLine, string] => [line, texts[row] ?? ""]);
    const counts = entries.filter(([, text]) => readCount(text) !== null);
    // The column may have no line for the bundle, and then every count below it would go to the wrong SKU.
    const [bundle] = counts.find(([{ sku }]) => sku.bundle) ?? [];
    return bundle ? warn(t("onBundle", { code: bundle.sku.code })) : apply(at, counts, () => null);
  }

  async function pasteTable(text: string, at: Shelf): Promise<GridReport | null> {
    const read = await readList(shop.id, text, "counts");
    if (!read.ok && "problem" in read && read.problem?.kind === "too_many_rows")
      return warn(t("too_long", { max: MAX_LINES }));
    if (!read.ok) return warn(read.code === "unavailable" ? t("noAnswer") : wording.refusal(read));
    if (read.table.width > 2) return warn(t("too_wide"));
    const pasted = countsOf(read.table, read.find);
    if ("conflict" in pasted) return warn(t("conflict", { code: pasted.conflict }));
    const { counts, leftOut } = pasted;
    if (counts.length > MAX_LINES) return warn(t("too_long", { max: MAX_LINES }));
    const sentences = Object.entries(leftOut).flatMap(([why, rows]) => {
      const list = firstOf(rows, MAX_ROWS_NAMED).join(", ");
      return rows.length > 0 ? t(`leftOut.${why as keyof LeftOut}`, { count: rows.length, list }) : [];
    });
    const { noCount, noCode, unknown, archived, bundle } = leftOut;
    const tone = [noCount, noCode, unknown, archived, bundle].some((rows) => rows.length > 0) ? "warn" : "info";
    return apply(at, counts, (done) => ({ tone, sentences: [done, ...sentences] }));
  }

  function placeTable(table: string): void {
    const at = place ?? (several ? undefined : MAIN_SHELF);
    if (at) return void pasteTable(table, at).then(report);
    setUnplaced(table);
    report({ tone: "info", sentences: [t("where")], asksLocation: true });
  }

  const goOn = useEffectEvent(() => {
    setUnplaced(undefined);
    if (unplaced && asking) placeTable(unplaced);
  });
  useEffect(() => {
    if (place) goOn();
  }, [place]);

  const onPaste = useEffectEvent((event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const key = countCellKey(event.target);
    if (!enabled || isOverlaid(event.target) || (key === undefined && !isList(text))) return;
    event.preventDefault();
    setUnplaced(undefined);
    const column = columnOf(text);
    if (event.target instanceof Element && event.target.matches("[data-detail]")) report(warn(t("details")));
    else if (column) report(pasteColumn(column, key));
    else placeTable(text);
  });

  useEffect(() => {
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);
}
