// Counts that are typed and not yet saved. They are kept by SKU, so they outlast searching and paging.
import type { StockChange } from "@/lib/stock/commands";
import { readCount } from "@/lib/stock/counts";
import type { LineProblem } from "@/lib/stock/results";
import { skuKey } from "@/lib/stock/sku";
import type { InventorySku } from "@/lib/stock/views/inventory";

export interface Draft {
  sku: InventorySku;
  text: string;
  /** The actual that was on screen when typing began. A count is refused if the shelf has moved since. */
  seenActual: number;
  pasted?: boolean;
  /** Why the last save refused it. */
  problem?: LineProblem;
}

export type Drafts = ReadonlyMap<string, Draft>;

export type EntryError = "blank" | "negative" | "fraction" | "ambiguous" | "too_big" | "not_a_number";
export type Entry = { count: number } | { by: number } | { error: EntryError };

/** A sign makes an adjustment. In a paste, a minus is a count from a system that oversold, and is refused. */
export function readEntry({ text, pasted }: Pick<Draft, "text" | "pasted">): Entry {
  const plain = text.normalize("NFKC").trim();
  if (plain === "") return { error: "blank" };
  const sign = /^[+\-−–]/.exec(plain)?.[0] ?? "";
  // "1,200" is how the grid itself writes it. "1.200" stays ambiguous.
  const number = readCount(plain.slice(sign.length), plain.includes(".") ? undefined : ".");
  if (typeof number !== "number") {
    const known = (["negative", "fraction", "ambiguous", "too_big"] as const).find((kind) => kind === number?.kind);
    return { error: known ?? "not_a_number" };
  }
  if (!sign) return { count: number };
  if (sign === "+") return { by: number };
  return pasted ? { error: "negative" } : { by: -number };
}

/** What actual would become, from what it is now. */
export function resultOf(entry: Entry, actual: number): number | undefined {
  if ("error" in entry) return undefined;
  return "count" in entry ? entry.count : actual + entry.by;
}

/** Undefined for a draft that cannot be read. */
export function changeOf(draft: Draft): StockChange | undefined {
  const entry = readEntry(draft);
  const sku = draft.sku.code;
  if ("error" in entry) return undefined;
  return "count" in entry ? { sku, actual: entry.count, expectedActual: draft.seenActual } : { sku, by: entry.by };
}

export function changesNothing(draft: Draft): boolean {
  return resultOf(readEntry(draft), draft.seenActual) === draft.seenActual;
}

export interface DraftHistory {
  drafts: Drafts;
  past: Drafts[];
  future: Drafts[];
  /** The cell being typed in. Its keystrokes are one step to undo. */
  typingKey?: string;
}

export type DraftAction =
  | { type: "type"; sku: InventorySku; text: string; actual: number }
  | { type: "paste"; drafts: Draft[] }
  | { type: "leave" | "escape"; key: string }
  /** Takes a scanned code back out of the cell that it was typed into. */
  | { type: "unscan"; key: string; code: string }
  | { type: "refused"; problems: LineProblem[] }
  | { type: "undo" | "redo" | "discard" | "saved" };

export const NO_DRAFTS: DraftHistory = { drafts: new Map(), past: [], future: [] };
const MAX_UNDO_STEPS = 200;

export function reduceDrafts(history: DraftHistory, action: DraftAction): DraftHistory {
  const { drafts, past, future, typingKey } = history;
  const step = (next: Drafts): DraftHistory => ({
    drafts: next,
    past: [...past, drafts].slice(-MAX_UNDO_STEPS),
    future: [],
  });
  const withoutLastStep = { drafts: past.at(-1) ?? drafts, past: past.slice(0, -1), future };

  switch (action.type) {
    case "type": {
      const { sku, text, actual } = action;
      const next = new Map(drafts).set(sku.key, { sku, text, seenActual: drafts.get(sku.key)?.seenActual ?? actual });
      return typingKey === sku.key ? { ...history, drafts: next } : { ...step(next), typingKey: sku.key };
    }
    case "paste":
      return step(withDrafts(drafts, action.drafts));
    case "leave": {
      const draft = drafts.get(action.key);
      return draft ? { drafts: withDrafts(drafts, [draft]), past, future } : history;
    }
    case "escape": {
      if (typingKey === action.key) return withoutLastStep;
      return drafts.has(action.key) ? step(new Map([...drafts].filter(([key]) => key !== action.key))) : history;
    }
    case "unscan": {
      const draft = drafts.get(action.key);
      if (!draft?.text.endsWith(action.code)) return history;
      const text = draft.text.slice(0, -action.code.length);
      return text ? { drafts: withDrafts(drafts, [{ ...draft, text }]), past, future } : withoutLastStep;
    }
    case "refused":
      return { drafts: withProblems(drafts, action.problems), past, future };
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
    case "saved":
      return NO_DRAFTS;
  }
}

function withDrafts(drafts: Drafts, added: Draft[]): Drafts {
  const next = new Map(drafts);
  for (const draft of added) {
    if (changesNothing(draft)) next.delete(draft.sku.key);
    else next.set(draft.sku.key, draft);
  }
  return next;
}

/** A stale count is now shown its new actual, so saving it again is meant. */
function withProblems(drafts: Drafts, problems: LineProblem[]): Drafts {
  const byKey = new Map(problems.map((problem) => [skuKey(problem.sku), problem]));
  return new Map(
    [...drafts].map(([key, draft]) => {
      const problem = byKey.get(key);
      return [
        key,
        { ...draft, problem, seenActual: problem?.code === "stale_count" ? problem.actual : draft.seenActual },
      ];
    }),
  );
}
