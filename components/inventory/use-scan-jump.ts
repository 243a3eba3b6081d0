// A scan leads to its SKU's count. On a slow connection the seller types that count before the SKU is known.
import { useTranslations } from "next-intl";
import { useEffectEvent, useRef, useState } from "react";
import type { GridReport } from "@/components/inventory/counting/report-notice";
import { lookUp } from "@/components/lines/look-up";
import { fill } from "@/components/scan/fields";
import { signalScan } from "@/components/scan/signal";
import { useScans } from "@/components/scan/use-scanner";
import { useShop } from "@/components/shell/shop";
import { lastingBarcode } from "@/lib/stock/codes/barcode";
import { asPrinted } from "@/lib/stock/codes/keyboard-layout";
import type { SkuLine } from "./grid/rows";
import type { Focus } from "./grid/use-focus";

const TRADE_NUMBER = /^\d{8}/;

type Answer = SkuLine | "unknown" | "unchecked";

interface ScanJumpOptions {
  focus: Focus;
  /** Brings the SKU's row on screen, under this search. */
  show: (line: SkuLine, q: string, isFocused: boolean) => void;
  /** Says whether the SKU could take it. */
  enterCount: (line: SkuLine, text: string) => boolean;
  search: (q: string) => void;
  report: (report: GridReport) => void;
}

export interface ScanJump {
  /** Searches for `text` or, if it is a SKU's code or barcode, goes to that SKU's count. */
  enterSearch: (text: string) => void;
  /** What the early count's field is for. */
  awaited: string;
  /** Gives what is in that field to its SKU, as soon as that is known. */
  handOver: () => void;
}

export function useScanJump({ focus, search, report, ...options }: ScanJumpOptions): ScanJump {
  const t = useTranslations("inventory");
  const shop = useShop();
  const [awaited, setAwaited] = useState("");
  const latest = useRef<{ code: string; answer: Promise<Answer>; isCounted?: boolean }>(undefined);
  const show = useEffectEvent(options.show);
  const enterCount = useEffectEvent(options.enterCount);
  const warn = (text: string, unknownBarcode?: string): void =>
    report({ tone: "warn", sentences: [text], unknownBarcode });

  async function handOver(): Promise<void> {
    const [field, asked] = [focus.earlyRef.current, latest.current];
    const text = field?.value.trim();
    if (field) field.value = "";
    if (!text || !asked) return;
    asked.isCounted = true;
    const answer = await asked.answer;
    if (typeof answer === "object" && enterCount(answer, text)) return;
    signalScan(false);
    const sku = typeof answer === "object" ? answer.sku : undefined;
    warn(t(sku?.bundle ? "bundleScan" : "early.notTaken", { text, code: sku?.code ?? asked.code }));
  }

  /** Undefined once a count has been typed for it, or another scan has come. */
  async function jump(text: string): Promise<Answer | undefined> {
    void handOver();
    const answer = lookUp(shop.id, [text]).then((found) => (found.ok ? (found.find(text) ?? "unknown") : "unchecked"));
    const asked: typeof latest.current = { code: lastingBarcode(asPrinted(text)), answer };
    latest.current = asked;
    setAwaited(asked.code);
    focus.earlyRef.current?.focus({ preventScroll: true });
    const line = await answer;
    if (latest.current !== asked) return undefined;
    if (typeof line === "object") show(line, asked.code, !asked.isCounted);
    return asked.isCounted ? undefined : line;
  }

  useScans({
    field: focus.searchRef,
    // A barcode is given to a SKU by scanning it into its cell.
    takesFrom: (target) => !document.querySelector("[role=dialog]") && !target.matches("[data-detail=barcodes]"),
    async onScan(text, target) {
      const [answer, code] = [await jump(text), asPrinted(text)];
      if (!answer) return;
      const isBin =
        answer === "unknown" && target.matches("[data-detail=bin]") && !TRADE_NUMBER.test(lastingBarcode(code));
      signalScan(isBin || (typeof answer === "object" && !answer.sku.archived && !answer.sku.bundle));
      if (isBin && target instanceof HTMLInputElement) {
        target.focus();
        fill(target, code);
      } else if (answer === "unchecked") warn(t("uncheckedScan", { code }));
      else if (answer === "unknown") {
        // It may be a bin's label.
        if (target === focus.searchRef.current) search(lastingBarcode(code));
        warn(t("unknownScan", { code }), code);
      } else if (answer.sku.archived) warn(t("archivedScan", { code: answer.sku.code }));
      else if (answer.sku.bundle) warn(t("bundleScan", { code: answer.sku.code }));
    },
  });

  return {
    awaited,
    handOver,
    async enterSearch(text) {
      if (typeof (text.trim() ? await jump(text) : "unknown") !== "string") return;
      search(text);
      focus.toSearch();
    },
  };
}
