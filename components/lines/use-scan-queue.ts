// Every scan is, at each instant, in exactly one place: waiting for its SKU, on the sheet, or among the misses.
import { useEffect, useEffectEvent, useRef } from "react";
import { useKept } from "@/components/data/use-kept";
import type { SkuLine } from "@/components/inventory/grid/rows";
import { signalScan } from "@/components/scan/signal";
import { useShop } from "@/components/shell/shop";
import type { FindSku } from "@/lib/stock/codes/find-sku";
import { lookUp } from "./look-up";

/** Outlasts a hiccup of the network, and a page that cuts its requests short as it reloads. */
const RETRY_MS = 1_000;

export interface Scan {
  text: string;
  /** What the screen was doing when it came, such as counting damaged units. */
  mode?: string;
}

/** `refused` is worded by the screen. The others may count if they are tried again. */
export type Trouble = { why: "unknown" | "unchecked" | "frozen" } | { why: "refused"; words: string };

/** Scans that have not been counted. They stay until they are dealt with, since whoever scans is looking elsewhere. */
export type Miss = Scan & Trouble & { times: number };

export interface ScanQueue {
  scan: (scan: Scan) => void;
  waiting: number;
  /** As of now, also between two renders. */
  hasMisses: () => boolean;
  /** The latest first. */
  misses: Miss[];
  retry: (which: (miss: Miss) => boolean) => void;
  forget: (which: (miss: Miss) => boolean) => void;
}

/** Gives why a scan did not count. Without `find`, nothing has been looked up yet, and `unchecked` asks for that. */
type Count = (scan: Scan, find?: FindSku<SkuLine>) => Trouble | undefined;

/** What like scans have in common. */
export function keyOfMiss(miss: Miss): string {
  return JSON.stringify({ ...miss, times: 0 });
}

export function useScanQueue(name: string, count: Count): ScanQueue {
  const shop = useShop();
  // The tab's own, or two tabs on one sheet would both count them.
  const [waiting = [], keepWaiting, readWaiting] = useKept<Scan[]>(`scans:${name}`);
  const [misses = [], keepMisses, readMisses] = useKept<Miss[]>(`misses:${name}`, "localStorage");
  const state = useRef({ isAsking: false, isMounted: false });
  const countNow = useEffectEvent(count);

  function conclude(scan: Scan, trouble: Trouble | undefined): void {
    if (!trouble) return;
    const [miss, earlier] = [{ ...scan, ...trouble, times: 1 }, readMisses() ?? []];
    const like = earlier.find((each) => keyOfMiss(each) === keyOfMiss(miss));
    keepMisses([{ ...miss, times: 1 + (like?.times ?? 0) }, ...earlier.filter((each) => each !== like)]);
  }

  const ask = useEffectEvent(async (): Promise<void> => {
    const asked = readWaiting() ?? [];
    if (state.current.isAsking || asked.length === 0) return;
    state.current.isAsking = true;
    const texts = [...new Set(asked.map(({ text }) => text))];
    let found = await lookUp(shop.id, texts);
    if (!found.ok) {
      await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      found = await lookUp(shop.id, texts);
    }
    state.current.isAsking = false;
    if (!state.current.isMounted) return;
    const troubles = asked.map((scan) => {
      const trouble = found.ok ? countNow(scan, found.find) : ({ why: "unchecked" } as const);
      conclude(scan, trouble);
      return trouble;
    });
    signalScan(!troubles.some(Boolean));
    keepWaiting(readWaiting()?.slice(asked.length));
    void ask();
  });

  function enqueue(scans: Scan[]): void {
    keepWaiting([...(readWaiting() ?? []), ...scans]);
    void ask();
  }

  // Those that a reload cut short.
  useEffect(() => {
    state.current.isMounted = true;
    void ask();
    return () => {
      state.current.isMounted = false;
    };
  }, []);

  function forget(which: (miss: Miss) => boolean): Miss[] {
    const all = readMisses() ?? [];
    keepMisses(all.filter((miss) => !which(miss)));
    return all.filter(which);
  }

  return {
    scan(scan) {
      const trouble = countNow(scan);
      if (trouble?.why === "unchecked") return enqueue([scan]);
      conclude(scan, trouble);
      signalScan(!trouble);
    },
    waiting: waiting.length,
    hasMisses: () => Boolean(readMisses()?.length),
    misses,
    retry: (which) => enqueue(forget(which).flatMap(({ text, mode, times }) => Array(times).fill({ text, mode }))),
    forget,
  };
}
