import { useTranslations } from "next-intl";
import { type ComponentProps, type Dispatch, type RefObject, useEffect, useReducer, useRef, useState } from "react";
import { useShop } from "@/components/shell/shop";
import { useLeaveGuard } from "@/components/ui/use-leave-guard";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { countCellKey, countCells } from "./cells";
import { type Draft, type DraftAction, type DraftHistory, NO_DRAFTS, reduceDrafts } from "./drafts";
import { MIN_SCAN_CHARACTERS, useGridKeys } from "./use-grid-keys";
import { type Inventory, lookUpSkus, useInventory } from "./use-inventory";
import type { Listing } from "./use-listing";
import { usePageKeys } from "./use-page-keys";
import { type PasteReport, usePaste } from "./use-paste";
import { type Save, useSave } from "./use-save";

/** EAN-8. Anything shorter that names no SKU may be a count from a keypad. */
const MIN_BARCODE_CHARACTERS = 8;

export interface Counting {
  inventory: Inventory;
  history: DraftHistory;
  dispatch: Dispatch<DraftAction>;
  save: Save;
  pasteReport: PasteReport | null;
  searchRef: RefObject<HTMLInputElement | null>;
  gridEvents: ComponentProps<"tbody">;
  reviewDrafts: () => void;
  /** Searches for `text` and, if it is a SKU's code, goes to that SKU's count. */
  enterSearch: (text: string) => void;
}

/** Ties typing, pasting, scanning and saving to the rows on screen, and moves the focus to where work goes on. */
export function useCounting(listing: Listing): Counting {
  const t = useTranslations("inventory");
  const shop = useShop();
  const [history, dispatch] = useReducer(reduceDrafts, NO_DRAFTS);
  const { drafts } = history;
  const [inCell, setInCell] = useState(false);
  const [pasteReport, setPasteReport] = useState<PasteReport | null>(null);
  const [wantedKey, focusCell] = useState<string>();
  const searchRef = useRef<HTMLInputElement>(null);
  const inventory = useInventory({ ...listing, holdRows: inCell || drafts.size > 0 });
  const onScreen = (key: string): boolean => inventory.lines.some(({ sku }) => sku.key === key);

  // After every render, since the cell may not be there until its row has loaded.
  useEffect(() => {
    const cell = wantedKey !== undefined && countCells().find((input) => countCellKey(input) === wantedKey);
    if (!cell) return;
    cell.focus();
    focusCell(undefined);
  });

  /** Shows the given SKUs, and after them every other with an unsaved count. */
  function review(first: InventorySku[]): void {
    const skus = [...first, ...[...drafts.values()].map(({ sku }) => sku)];
    listing.review([...new Map(skus.map((sku) => [sku.key, sku])).values()]);
  }

  function focusSearch(): void {
    searchRef.current?.focus();
    searchRef.current?.select();
  }

  async function jumpToCode(code: string): Promise<boolean> {
    const found = await lookUpSkus(shop.id, [code]);
    const sku = found.ok ? found.lines[0]?.sku : undefined;
    if (!sku) return false;
    listing.jumpTo(sku, code);
    if (!sku.archived) focusCell(sku.key);
    return true;
  }

  /** Keys that came slowly may still be the next scan, so a count that looks like a code is pointed out. */
  async function doubtCount({ sku, text }: Draft): Promise<void> {
    if (text.length < MIN_SCAN_CHARACTERS) return;
    const found = await lookUpSkus(shop.id, [text]);
    if (text.length < MIN_BARCODE_CHARACTERS && !(found.ok && found.lines.length > 0)) return;
    setPasteReport({ text: t("maybeScanned", { text, code: sku.code }), tone: "warn" });
  }

  const save = useSave({
    drafts,
    dispatch,
    refresh: inventory.refreshLines,
    onSaved() {
      setPasteReport(null);
      if (listing.reviewing) listing.review();
    },
    onRefused(keys) {
      if (!keys.every(onScreen)) review(keys.flatMap((key) => drafts.get(key)?.sku ?? []));
      focusCell(keys[0]);
    },
  });
  // What is typed during a save would be wiped by its success.
  const edit: Dispatch<DraftAction> = save.saving ? ignore : dispatch;

  usePaste({
    enabled: shop.can("staff") && !save.saving,
    lines: inventory.lines,
    dispatch: edit,
    onPasted: (skus) => skus.every(({ key }) => onScreen(key)) || review(skus),
    report: setPasteReport,
  });
  usePageKeys({ dispatch: edit, save: save.run, focusSearch });
  useLeaveGuard(drafts.size > 0, t("save.leave", { count: drafts.size }));

  const onKeyDown = useGridKeys({
    dispatch: edit,
    async onScan(code, key) {
      const known = await jumpToCode(code);
      if (!known && code.length < MIN_BARCODE_CHARACTERS) return;
      edit({ type: "unscan", key, code });
      if (!known) setPasteReport({ text: t("paste.unknown", { count: 1, codes: code }), tone: "warn" });
    },
    onEnter(key, scanned) {
      if (key !== listing.scannedKey) return false;
      const draft = drafts.get(key);
      if (draft && !scanned) void doubtCount(draft);
      focusSearch();
      return true;
    },
  });

  return {
    inventory,
    history,
    dispatch(action) {
      if (action.type === "discard") setPasteReport(null);
      edit(action);
    },
    save,
    pasteReport,
    searchRef,
    gridEvents: {
      onKeyDown,
      onFocus: (event) => setInCell(countCellKey(event.target) !== undefined),
      onBlur: () => setInCell(false),
    },
    reviewDrafts: () => review([]),
    async enterSearch(text) {
      // Selected, so that the next scan replaces a code that was not found.
      searchRef.current?.select();
      if (drafts.size === 0) setPasteReport(null);
      if (!(await jumpToCode(text))) listing.setFilter({ q: text });
    },
  };
}

function ignore(): void {}
