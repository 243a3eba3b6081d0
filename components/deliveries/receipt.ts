// A receipt as it is being typed and scanned.
import { useRef } from "react";
import { newId } from "@/components/data/new-id";
import { useKept } from "@/components/data/use-kept";
import { typedUnits } from "./typed";

export interface Entry {
  /** With the damaged ones. */
  quantity: string;
  damaged: string;
  cost: string;
}

export const NO_ENTRY: Entry = { quantity: "", damaged: "", cost: "" };

interface Kept {
  /** Made with the first entry and kept with them, so that a reload after a lost answer cannot receive them twice. */
  id: string;
  entries: [sku: string, entry: Entry][];
}

export interface ReceiptDraft {
  id: string | undefined;
  entries: Map<string, Entry>;
  /** As it is by now: scans are answered between renders. */
  latest: (sku: string) => Entry;
  change: (changes: [sku: string, change: Partial<Entry>][]) => void;
  clear: () => void;
}

export function useReceipt(deliveryId: string): ReceiptDraft {
  const [kept, keep] = useKept<Kept | null>(`receipt:${deliveryId}`);
  const current = useRef(kept);
  current.current = kept;

  function store(next: Kept | null): void {
    current.current = next;
    keep(next);
  }

  return {
    id: kept?.id,
    entries: new Map(kept?.entries),
    latest: (sku) => new Map(current.current?.entries).get(sku) ?? NO_ENTRY,
    change(changes) {
      const entries = new Map(current.current?.entries);
      for (const [sku, change] of changes) entries.set(sku, { ...(entries.get(sku) ?? NO_ENTRY), ...change });
      store({ id: current.current?.id ?? newId(), entries: [...entries] });
    },
    clear: () => store(null),
  };
}

export function unitsIn(text: string): number {
  return typedUnits(text) ?? 0;
}
