import { useTranslations } from "next-intl";
import { type ComponentProps, type Dispatch, useCallback, useReducer, useState } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { useLeaveGuard } from "@/components/ui/use-leave-guard";
import { type Location, unitsAt } from "@/lib/stock/records/location";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { gridKeys } from "../grid/grid-keys";
import type { SkuLine } from "../grid/rows";
import { cellKey, MAIN_SHELF, partsOfCellKey, type Shelf, shelfOfRow } from "../grid/shelves";
import { type Focus, useFocus } from "../grid/use-focus";
import { type Inventory, useInventory } from "../use-inventory";
import type { Listing } from "../use-listing";
import { usePageKeys } from "../use-page-keys";
import { type ScanJump, useScanJump } from "../use-scan-jump";
import { type DraftAction, type DraftHistory, NO_DRAFTS, reduceDrafts } from "./drafts";
import type { GridReport } from "./report-notice";
import { usePaste } from "./use-paste";
import { type Save, useSave } from "./use-save";

export type StopSelling = (line: SkuLine, at: Shelf, counted: number) => void;

export interface Counting {
  inventory: Inventory;
  history: DraftHistory;
  dispatch: Dispatch<DraftAction>;
  save: Save;
  stopSelling: StopSelling;
  /** The location in view. */
  place: Location | undefined;
  /** The keys of the SKUs that show a row for each location. */
  opened: ReadonlySet<string>;
  setOpen: (skuKey: string, open: boolean) => void;
  discard: () => void;
  report: GridReport | null;
  focus: Focus;
  jump: ScanJump;
  gridEvents: ComponentProps<"tbody">;
  reviewDrafts: () => void;
  enterSearch: ScanJump["enterSearch"];
}

/** Ties typing, pasting, scanning and saving to the rows on screen, and moves the focus to where work goes on. */
export function useCounting(listing: Listing): Counting {
  const t = useTranslations("inventory");
  const shop = useShop();
  const [history, dispatch] = useReducer(reduceDrafts, NO_DRAFTS);
  const { drafts } = history;
  const [report, setReport] = useState<GridReport | null>(null);
  const { selling } = useLocations();
  const place = listing.location;
  const [opened, setOpened] = useState<ReadonlySet<string>>(new Set());
  const setOpen = useCallback((key: string, open: boolean) => {
    setOpened((keys) =>
      keys.has(key) === open ? keys : new Set(open ? [...keys, key] : [...keys].filter((other) => other !== key)),
    );
  }, []);
  const focus = useFocus();
  const inventory = useInventory({ ...listing, holdRows: focus.inCell || drafts.size > 0 });
  const warn = (text: string): GridReport => ({ tone: "warn", sentences: [text] });

  /** Shows the given SKUs, and after them every other with an unsaved count. */
  function review(first: InventorySku[]): void {
    const skus = [...first, ...[...drafts.values()].map(({ sku }) => sku)];
    listing.review([...new Map(skus.map((sku) => [sku.key, sku])).values()]);
  }

  function bringOnScreen(skus: InventorySku[]): void {
    if (!skus.every(({ key }) => inventory.lines.some(({ sku }) => sku.key === key))) review(skus);
  }

  const saver = useSave({
    drafts,
    dispatch,
    lines: inventory.lines,
    refresh: inventory.refreshLines,
    onSaved() {
      // Orders that are short stay so.
      setReport((shown) => (shown?.shortage ? shown : null));
      if (listing.reviewing) listing.review();
    },
    onRefused(refused) {
      bringOnScreen(refused.map(({ sku }) => sku));
      focus.toCell(refused[0] && cellKey(refused[0]));
    },
  });
  const save = { ...saver, run: () => focus.keepThrough(saver.run) };
  // What is typed during a save would be wiped by its success.
  const edit = useCallback(
    (action: DraftAction) => {
      if (!save.saving || action.type === "enter" || action.type === "leave") dispatch(action);
    },
    [save.saving],
  );

  usePaste({
    enabled: shop.can("staff") && !save.saving,
    asking: report?.asksLocation ?? false,
    place,
    lines: inventory.lines,
    drafts,
    dispatch: edit,
    onPasted: bringOnScreen,
    report: setReport,
  });
  usePageKeys({ dispatch: edit, save: save.run });
  useLeaveGuard(drafts.size > 0, t("save.leave", { count: drafts.size }));

  const jump = useScanJump({
    focus,
    show({ sku, stock }, q, isFocused) {
      const own = shelfOfRow(stock, place);
      setReport((shown) => (shown?.unknownBarcode ? null : shown));
      listing.jumpTo(sku, q);
      if (sku.bundle) return focus.toSearch();
      if (!own) setOpen(sku.key, true);
      const at = own ?? selling.find(({ id }) => unitsAt(stock, id) > 0) ?? MAIN_SHELF;
      if (isFocused && !sku.archived) focus.toCell(cellKey({ sku, at }));
    },
    enterCount({ sku, stock }, text) {
      const at = shelfOfRow(stock, place);
      if (!at || sku.archived || sku.bundle || save.saving || drafts.get(cellKey({ sku, at }))?.sentIn) return false;
      dispatch({ type: "paste", inputs: [{ sku, at, text, actual: unitsAt(stock, at.id) }] });
      return true;
    },
    search: (q) => listing.setFilter({ q }),
    report: setReport,
  });

  const onKeyDown = gridKeys({
    dispatch: edit,
    onEnter(key) {
      const wasScanned = partsOfCellKey(key).skuKey === listing.scannedKey;
      if (wasScanned) focus.toSearch();
      return wasScanned;
    },
  });

  return {
    inventory,
    history,
    dispatch: edit,
    save,
    place,
    opened,
    setOpen,
    async stopSelling(line, at, counted) {
      if (!(await save.stopSelling(line, at, counted))) return;
      const { code } = line.sku;
      const pending = unitsAt(line.stock, at.id) - line.stock.available;
      setReport({ ...warn(t("short.stopped", { code, pending })), shortage: { sku: code, short: pending - counted } });
    },
    discard() {
      if (save.saving) return;
      setReport([...drafts.values()].some(({ sentIn }) => sentIn) ? warn(t("save.discardedUnanswered")) : null);
      void focus.keepThrough(async () => dispatch({ type: "discard" }));
    },
    report,
    gridEvents: { onKeyDown, ...focus.gridEvents },
    reviewDrafts: () => review([]),
    focus,
    jump,
    enterSearch(text) {
      if (drafts.size === 0) setReport(null);
      jump.enterSearch(text);
    },
  };
}
