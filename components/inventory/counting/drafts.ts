// Counts that are typed and not yet saved. They are kept by `cellKey`, so they outlast searching and paging.
import type { ChangeStock, StockChange } from "@/lib/stock/commands";
import { unitsAt } from "@/lib/stock/records/location";
import type { InventorySku, PlacedStock } from "@/lib/stock/views/inventory";
import { cellKey, type Shelf } from "../grid/shelves";
import { type EntryText, readEntry, resultOf } from "./entry";

export interface CellDraft extends EntryText {
  sku: InventorySku;
  at: Shelf;
  /** The units there when counting began. If the shelf has moved since, only the seller's answer changes this. */
  seenActual: number;
  /** The text is also a SKU's code or barcode. */
  namesSku?: boolean;
  /** The seller has said that this unusual count is meant. */
  confirmed?: boolean;
  /** A save that got no answer. It may have been applied, so the draft is frozen until the same save is answered. */
  sentIn?: ChangeStock;
}

export type Drafts = ReadonlyMap<string, CellDraft>;

/** Undefined for a draft that cannot be read. */
export function changeOf(draft: CellDraft): StockChange | undefined {
  const entry = readEntry(draft);
  const subject = { sku: draft.sku.code, location: draft.at.id };
  if ("error" in entry) return undefined;
  return "count" in entry
    ? { ...subject, actual: entry.count, expectedActual: draft.seenActual }
    : { ...subject, by: entry.by };
}

/** What the draft would change its location's units to. One that got no answer may be part of them already. */
export function previewOf(draft: CellDraft, units: number): number | undefined {
  const result = draft.sentIn ? undefined : resultOf(readEntry(draft), units);
  return result === units ? undefined : result;
}

/** What one SKU's drafts would add to its actual and its available. */
export function gainOf(drafts: CellDraft[], stock: PlacedStock): number {
  return drafts.reduce((gain, draft) => {
    const units = unitsAt(stock, draft.at.id);
    return draft.at.sells ? gain + (previewOf(draft, units) ?? units) - units : gain;
  }, 0);
}

export function groupBySku(drafts: Iterable<CellDraft>): Map<string, CellDraft[]> {
  const groups = new Map<string, CellDraft[]>();
  for (const draft of drafts) groups.set(draft.sku.key, [...(groups.get(draft.sku.key) ?? []), draft]);
  return groups;
}

/** `actual` is the location's units now, where that is known. */
export function changesNothing(draft: CellDraft, actual: number | undefined): boolean {
  const entry = readEntry(draft);
  if (draft.sentIn || "error" in entry) return false;
  return "by" in entry ? entry.by === 0 : entry.count === actual && entry.count === draft.seenActual;
}

export interface DraftHistory {
  drafts: Drafts;
  past: Drafts[];
  future: Drafts[];
  /** The cell being typed in. Its keystrokes are one step to undo. */
  typingKey?: string;
  /** The cell that has the focus, and its actual when it got it: the seller counts first, and types after. */
  visit?: { key: string; actual: number };
}

/** Text for a cell, and its location's units now. */
type CellInput = EntryText & { sku: InventorySku; at: Shelf; actual: number };

export type DraftAction =
  | { type: "enter" | "leave"; key: string; actual: number }
  | ({ type: "type" } & CellInput)
  | { type: "paste"; inputs: CellInput[] }
  | { type: "escape"; key: string }
  /** The cell holds this text again, as a scan has been taken out of it. `isBook`: it is the stored number. */
  | { type: "unscan"; key: string; text: string; isBook: boolean }
  /** The seller's answer to a question about these drafts. */
  | { type: "answer"; drafts: CellDraft[] }
  /** What a save has learnt of these drafts, which no undo may take back. */
  | { type: "mark"; drafts: CellDraft[] }
  | { type: "saved"; keys: string[] }
  | { type: "undo" | "redo" | "discard" | "stopTyping" };

export const NO_DRAFTS: DraftHistory = { drafts: new Map(), past: [], future: [] };
const MAX_UNDO_STEPS = 200;

export function reduceDrafts(history: DraftHistory, action: DraftAction): DraftHistory {
  if (action.type === "enter") return { ...history, visit: { key: action.key, actual: action.actual } };
  return { ...editDrafts(history, action), visit: action.type === "leave" ? undefined : history.visit };
}

function editDrafts(history: DraftHistory, action: DraftAction): DraftHistory {
  const { drafts, past, future, typingKey } = history;
  const step = (next: Drafts): DraftHistory => ({
    drafts: next,
    past: [...past, drafts].slice(-MAX_UNDO_STEPS),
    future: [],
  });
  const withoutLastStep = { drafts: past.at(-1) ?? drafts, past: past.slice(0, -1), future };

  switch (action.type) {
    case "type": {
      const key = cellKey(action);
      if (drafts.get(key)?.sentIn) return history;
      const next = withDrafts(drafts, [draftOf(history, action)]);
      return typingKey === key ? { ...history, drafts: next } : { ...step(next), typingKey: key };
    }
    case "paste": {
      const next = new Map(drafts);
      for (const input of action.inputs.filter((each) => !drafts.get(cellKey(each))?.sentIn)) {
        const draft = draftOf(history, input);
        if (changesNothing(draft, input.actual)) next.delete(cellKey(input));
        else next.set(cellKey(input), draft);
      }
      return step(next);
    }
    case "leave": {
      const draft = drafts.get(action.key);
      const idle = draft && changesNothing(draft, action.actual);
      return { drafts: idle ? without(drafts, [action.key]) : drafts, past, future };
    }
    case "escape": {
      if (typingKey === action.key) return withoutLastStep;
      const draft = drafts.get(action.key);
      return draft && !draft.sentIn ? step(without(drafts, [action.key])) : history;
    }
    case "unscan": {
      const draft = drafts.get(action.key);
      if (!draft || draft.sentIn) return history;
      const earlier = past.at(-1)?.get(action.key);
      const wasAllScan = typingKey === action.key && (earlier ? earlier.text === action.text : action.isBook);
      return wasAllScan
        ? withoutLastStep
        : { ...history, drafts: withDrafts(drafts, [{ ...draft, text: action.text }]) };
    }
    case "answer":
      return step(withDrafts(drafts, action.drafts));
    case "mark":
      return { ...NO_DRAFTS, drafts: withDrafts(drafts, action.drafts) };
    case "saved":
      return { ...NO_DRAFTS, drafts: without(drafts, action.keys) };
    case "undo": {
      const previous = past.at(-1);
      return previous ? { drafts: previous, past: past.slice(0, -1), future: [...future, drafts] } : history;
    }
    case "redo": {
      const next = future.at(-1);
      return next ? { drafts: next, past: [...past, drafts], future: future.slice(0, -1) } : history;
    }
    case "discard":
      return step(new Map());
    default:
      return { drafts, past, future };
  }
}

/** However often a count is typed or pasted again, it keeps the actual that it began from. */
function draftOf({ drafts, visit }: DraftHistory, { sku, at, text, pasted, actual }: CellInput): CellDraft {
  const key = cellKey({ sku, at });
  const seenActual = drafts.get(key)?.seenActual ?? (visit?.key === key ? visit.actual : actual);
  return { sku, at, text, pasted, seenActual };
}

function withDrafts(drafts: Drafts, added: CellDraft[]): Drafts {
  return new Map([...drafts, ...added.map((draft) => [cellKey(draft), draft] as const)]);
}

function without(drafts: Drafts, keys: string[]): Drafts {
  const next = new Map(drafts);
  for (const key of keys) next.delete(key);
  return next;
}
