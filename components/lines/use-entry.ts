// Puts scans, pastes and files on a screen's sheet.

import { useTranslations } from "next-intl";
import { type RefObject, useEffect, useEffectEvent, useRef, useState } from "react";
import { useKept } from "@/components/data/use-kept";
import type { SkuLine } from "@/components/inventory/grid/rows";
import { useScans } from "@/components/scan/use-scanner";
import { useShop } from "@/components/shell/shop";
import { useWording } from "@/components/wording/use-wording";
import { type Findable, type FindSku, skuFinder } from "@/lib/stock/codes/find-sku";
import { sumLines } from "@/lib/stock/imports/lines";
import { MAX_LINES } from "@/lib/stock/limits";
import { typedUnits } from "@/lib/stock/numbers/counts";
import { fullNameOf } from "@/lib/stock/records/sku";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { lookUp } from "./look-up";
import { isList, readList } from "./read-list";
import { useRenames } from "./use-renames";
import { type Scan, type ScanQueue, type Trouble, useScanQueue } from "./use-scan-queue";
import { byKey, type LineSku, type Sheet, type Tally } from "./use-sheet";

/** Units of a SKU that are about to go on the sheet. */
export interface Arrival<Line extends Tally> {
  sku: Line["sku"];
  /** What its quantity would become, and how much of that is new. */
  total: number;
  units: number;
  earlier: Line | undefined;
  mode?: string;
  /** The SKU as the shop has it, unless it was found among `known`. */
  stored?: InventorySku;
  /** A list's own. */
  unitCost?: string | null;
  /** The code of the bundle that was scanned, of which it is a part. */
  bundle?: string;
}

interface EntryOptions<Line extends Tally> {
  /** Under which its misses are kept. */
  name: string;
  sheet: Pick<Sheet<Line>, "byKey" | "current" | "put">;
  skuOf: (stored: InventorySku) => Line["sku"];
  /** The line as it becomes, or the words that refuse it. */
  lineOf: (arrival: Arrival<Line>) => Line | string;
  /** These need no server, so a dead spot in the aisle stops nothing. */
  known?: (Line["sku"] & Findable)[];
  modeOf?: (target: Element | null) => string | undefined;
  /** May take a scan that names no SKU, and says whether it did. */
  takeUnknown?: (scan: Scan) => boolean;
  /** What a list does to a SKU that is on the sheet. Without it, nothing can be pasted. */
  lists?: "add" | "replace";
  /** Most sheets are of units on a shelf, of which a bundle has none. */
  takesBundles?: boolean;
  /** What is in one, where a scan of this SKU counts as its parts. */
  partsOf?: (stored: InventorySku) => Pick<Arrival<Line>, "sku" | "units">[] | undefined;
  maxLines?: number;
  enabled?: boolean;
}

/** What came of a paste or a file, or why a SKU that was searched for was not added. */
type ListReport = { refusal: string } | { count: number; skipped: { row: number; text: string; why: string }[] };

export interface LineEntry<Line extends Tally> extends Omit<ScanQueue, "scan"> {
  field: RefObject<HTMLInputElement | null>;
  scan: (text: string, target?: Element) => void;
  /** A SKU that was searched for. The seller is watching, so its refusal is no miss and holds nothing up. */
  add: (text: string) => Promise<void>;
  addList: (list: string | Blob) => Promise<void>;
  /** Something is still being looked up. */
  busy: boolean;
  /** Nothing is being looked up, and every scan is counted or dealt with. Only then may the sheet be sent. */
  isSettled: boolean;
  /** The line that was scanned last, until that is undone. */
  last: Line | undefined;
  /** The bundles that this scan was of, where it counted their parts. */
  lastBundles: Tally | undefined;
  report: ListReport | undefined;
  /** Of the last scan or list, while its lines are as it left them. */
  undo: (() => void) | undefined;
  dismissReport: () => void;
}

export function slimSku(sku: InventorySku): LineSku {
  return { key: sku.key, code: sku.code, name: fullNameOf(sku) };
}

export function useEntry<Line extends Tally>(options: EntryOptions<Line>): LineEntry<Line> {
  const {
    name,
    sheet,
    skuOf,
    lineOf,
    known = [],
    modeOf,
    takeUnknown,
    lists,
    takesBundles,
    partsOf,
    maxLines = MAX_LINES,
    enabled = true,
  } = options;
  const t = useTranslations("lines");
  const shop = useShop();
  const wording = useWording();
  const field = useRef<HTMLInputElement>(null);
  const [step, setStep] = useState<{
    changes: [before: Line | undefined, after: Line][];
    isScan: boolean;
    bundles?: Tally;
  }>();
  const [report, setReport] = useKept<ListReport>(`list:${name}`);
  const [reading, setReading] = useState(0);
  const followRenames = useRenames(sheet);

  /** Gives, for each, the words that refuse it. */
  function enter(
    arrivals: Omit<Arrival<Line>, "total" | "earlier">[],
    how: "scan" | "add" | "replace",
    bundles?: Tally,
  ) {
    followRenames(arrivals.flatMap(({ stored }) => stored ?? []));
    const lines = byKey(sheet.current().tallies);
    const changes: [Line | undefined, Line][] = [];
    const refusals = arrivals.map((arrival): string | undefined => {
      if (arrival.stored?.bundle && !takesBundles) return t("bundle", { code: arrival.sku.code });
      const earlier = lines.get(arrival.sku.key);
      const before = how === "replace" ? 0 : typedUnits(earlier?.text);
      if (before === undefined) return t("unreadable", { code: arrival.sku.code, text: earlier?.text ?? "" });
      if (!earlier && lines.size >= maxLines) return t("full", { code: arrival.sku.code, max: maxLines });
      const line = lineOf({ ...arrival, earlier, total: before + arrival.units });
      if (typeof line === "string") return line;
      lines.set(line.sku.key, line);
      changes.push([earlier, line]);
      return undefined;
    });
    // A bundle counts whole or not at all.
    if (bundles && refusals.some(Boolean)) return refusals;
    if (changes.length > 0) sheet.put(changes.map(([, after]) => after));
    setStep({ changes, isScan: how === "scan", bundles });
    return refusals;
  }

  function count(scan: Scan, find?: FindSku<SkuLine>): Trouble | undefined {
    if (sheet.current().sent) return { why: "frozen" };
    const found = find?.(scan.text);
    const near = find ? undefined : skuFinder(known.map((sku) => ({ sku })))(scan.text);
    const arrival = found ? { sku: skuOf(found.sku), units: found.units, stored: found.sku } : near;
    if (!find && (!near || near.sku.archived)) return { why: "unchecked" };
    setStep(undefined);
    if (!arrival) return takeUnknown?.(scan) ? undefined : { why: "unknown" };
    if (found?.sku.archived) return { why: "refused", words: t("archived", { code: found.sku.code }) };
    const { sku, units } = arrival;
    const parts =
      found && partsOf?.(found.sku)?.map((part) => ({ ...part, units: part.units * units, bundle: sku.code }));
    const refusals = parts
      ? enter(parts, "scan", { sku, text: `${units}` })
      : enter([{ ...arrival, mode: scan.mode }], "scan");
    const words = refusals.find(Boolean);
    return words === undefined ? undefined : { why: "refused", words };
  }

  const queue = useScanQueue(name, count);
  const scan: LineEntry<Line>["scan"] = (text, target) => queue.scan({ text, mode: modeOf?.(target ?? null) });
  useScans({ field, onScan: scan, takesFrom: () => enabled });

  /** Gives the words that refuse it. */
  const takeSearched = useEffectEvent((text: string, read: Awaited<ReturnType<typeof lookUp>>): string | undefined => {
    if (!read.ok) return t("notAdded.unchecked", { text });
    const sku = read.find(text)?.sku;
    if (sku?.archived) return t("notAdded.archived", { text: sku.code });
    if (sku?.bundle && !takesBundles) return t("notAdded.bundle", { text: sku.code });
    const trouble = count({ text }, read.find);
    return trouble && (trouble.why === "refused" ? trouble.words : t(`notAdded.${trouble.why}`, { text }));
  });

  async function add(text: string): Promise<void> {
    setReading((count) => count + 1);
    const refusal = takeSearched(text, await lookUp(shop.id, [text]));
    // What a list left out is still to be read.
    if (refusal || (report && "refusal" in report)) setReport(refusal ? { refusal } : undefined);
    setReading((count) => count - 1);
  }

  const takeList = useEffectEvent((read: Awaited<ReturnType<typeof readList>>): ListReport => {
    if (sheet.current().sent) return { refusal: t("frozenList") };
    if (!read.ok)
      return {
        refusal: "problem" in read && read.problem?.kind === "encoding" ? t("encoding") : wording.refusal(read),
      };
    const { lines, skipped } = sumLines(read.table, read.find);
    const arrivals = lines.map(({ found: { sku }, units, unitCost }) => ({
      sku: skuOf(sku),
      stored: sku,
      units,
      unitCost,
    }));
    const refusals = enter(arrivals, lists ?? "replace");
    const refused = lines.flatMap(({ row, found }, index) => {
      const why = refusals[index];
      return why === undefined ? [] : { row, text: found.sku.code, why };
    });
    const all = [...skipped.map((each) => ({ ...each, why: t(`error.${each.why}`) })), ...refused];
    return { count: lines.length - refused.length, skipped: all.sort((a, b) => a.row - b.row) };
  });

  async function addList(list: string | Blob): Promise<void> {
    setReading((count) => count + 1);
    setReport(takeList(await readList(shop.id, list, "quantities")));
    setReading((count) => count - 1);
  }

  const onPaste = useEffectEvent((event: ClipboardEvent): void => {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!enabled || !lists || !isList(text) || event.target instanceof HTMLTextAreaElement) return;
    event.preventDefault();
    event.stopPropagation();
    void addList(text);
  });
  useEffect(() => {
    window.addEventListener("paste", onPaste, true);
    return () => window.removeEventListener("paste", onPaste, true);
  }, []);

  const changes = step?.changes ?? [];
  const isAsLeft = changes.length > 0 && changes.every(([, { sku, text }]) => sheet.byKey.get(sku.key)?.text === text);
  function undo(): void {
    const added = changes.flatMap(([before, after]) => (before ? [] : after.sku.key));
    sheet.put(
      changes.flatMap(([before]) => before ?? []),
      added,
    );
    if (!step?.isScan) setReport(undefined);
    setStep(undefined);
  }

  return {
    ...queue,
    field,
    scan,
    add,
    addList,
    busy: queue.waiting + reading > 0,
    isSettled: queue.waiting + reading + queue.misses.length === 0,
    last: step?.isScan && isAsLeft ? changes[0]?.[1] : undefined,
    lastBundles: isAsLeft ? step?.bundles : undefined,
    report,
    undo: isAsLeft ? undo : undefined,
    dismissReport: () => setReport(undefined),
  };
}
