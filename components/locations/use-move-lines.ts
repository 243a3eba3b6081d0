import { useTranslations } from "next-intl";
import { useRef, useState } from "react";
import { mayBeHeadings, type PastedTable, readClipboard } from "@/components/inventory/clipboard";
import { readEntry } from "@/components/inventory/entry";
import type { SkuLine } from "@/components/inventory/rows";
import { lookUpSkus } from "@/components/inventory/use-inventory";
import { signalScan } from "@/components/scan/signal";
import { useShop } from "@/components/shell/shop";
import { codeKeys, readCode } from "@/lib/stock/codes";
import { settledMark } from "@/lib/stock/counts";
import { MAX_LINES } from "@/lib/stock/limits";
import { type InventorySku, scanFinder } from "@/lib/stock/views/inventory";

const MAX_ROWS_NAMED = 10;

export interface MoveLine {
  sku: InventorySku;
  /** As typed. */
  quantity: string;
  /** Scanned or pasted, and so shown first. */
  pinned?: boolean;
}

export interface MoveLines {
  /** By SKU key, the latest scan first. */
  lines: ReadonlyMap<string, MoveLine>;
  /** A scan or a paste is still being looked up. */
  busy: boolean;
  /** What was left out, and the barcode if that was the trouble. */
  troubles: { text: string; barcode?: string }[];
  type: (sku: InventorySku, quantity: string) => void;
  /** Adds a unit. */
  scan: (text: string) => void;
  /** Takes two columns, of SKU and quantity. */
  paste: (text: string) => void;
}

export function useMoveLines(): MoveLines {
  const t = useTranslations();
  const shop = useShop();
  const [lines, setLines] = useState<MoveLines["lines"]>(new Map());
  const [troubles, setTroubles] = useState<MoveLines["troubles"]>([]);
  const [waiting, setWaiting] = useState(0);
  const turn = useRef(Promise.resolve());

  /** It stays through later scans, or nobody would know that a unit was left out. */
  function complain(text: string, barcode?: string): void {
    setTroubles((earlier) => [{ text, barcode }, ...earlier.filter((each) => each.text !== text)]);
  }

  function lookUp(texts: string[], take: (find: (text: string) => SkuLine | undefined) => void): void {
    setWaiting((count) => count + 1);
    turn.current = turn.current.then(async () => {
      const found = await lookUpSkus(shop.id, texts.flatMap(codeKeys), true);
      const find = scanFinder(found.ok ? found.lines.filter(({ sku }) => !sku.archived) : []);
      if (found.ok) take((text) => codeKeys(text).map(find).find(Boolean));
      else {
        signalScan(false);
        complain(t("moves.noAnswer", { list: listOf(texts) }));
      }
      setWaiting((count) => count - 1);
    });
  }

  function pin(added: (before: MoveLines["lines"]) => MoveLine[]): void {
    setLines((before) => {
      const first = added(before).map((line) => [line.sku.key, { ...line, pinned: true }] as const);
      return new Map([...first, ...before, ...first]);
    });
  }

  function paste(text: string): void {
    const table = readClipboard(text);
    if (table.shape === "column" || table.shape === "too_wide") complain(t("moves.twoColumns"));
    else if (table.shape === "pairs") pastePairs(table);
    else complain(t(`inventory.paste.${table.shape}`, { ...table, max: MAX_LINES }));
  }

  function pastePairs(table: PastedTable): void {
    const pasted = { mark: settledMark(table.pairs.map((pair) => pair.text)) };
    const codes = table.pairs.map(({ code }) => code);
    lookUp(codes, (find) => {
      const leftOut = [...table.noCode, ...table.noCount, ...table.repeated];
      const added = new Map<SkuLine, number>();
      for (const pair of table.pairs) {
        const [line, entry] = [find(pair.code), readEntry({ text: pair.text, pasted })];
        if (line && "count" in entry && !added.has(line)) added.set(line, entry.count);
        else if (line || pair !== table.pairs[0] || !mayBeHeadings(pair)) leftOut.push(pair);
      }
      pin(() => [...added].map(([{ sku }, count]) => ({ sku, quantity: `${count}` })));
      const list = listOf(leftOut.map(({ code, text: quantity }) => readCode(code) || quantity));
      if (leftOut.length > 0) complain(t("moves.leftOut", { count: leftOut.length, list }));
    });
  }

  return {
    lines,
    busy: waiting > 0,
    troubles,
    type: (sku, quantity) =>
      setLines((before) => new Map(before).set(sku.key, { ...before.get(sku.key), sku, quantity })),
    scan: (text) =>
      lookUp([text], (find) => {
        const sku = find(text)?.sku;
        signalScan(sku !== undefined);
        if (!sku) return complain(t("scan.unknown", { text }), text);
        setTroubles((earlier) => earlier.filter(({ barcode }) => barcode !== text));
        pin((before) => [{ sku, quantity: `${Number(before.get(sku.key)?.quantity ?? 0) + 1}` }]);
      }),
    paste,
  };
}

function listOf(texts: string[]): string {
  return [...texts.slice(0, MAX_ROWS_NAMED), ...(texts.length > MAX_ROWS_NAMED ? ["…"] : [])].join(", ");
}
