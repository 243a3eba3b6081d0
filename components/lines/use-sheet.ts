// The lines that a seller has entered on a screen and not yet saved. They are kept in the browser, since a phone drops
// a tab that is out of sight.

import { useMemo } from "react";
import { type KeptIn, useKept } from "@/components/data/use-kept";

export interface LineSku {
  /** As in `InventorySku`. */
  key: string;
  code: string;
  name: string;
}

export interface Tally<Sku extends LineSku = LineSku> {
  sku: Sku;
  /** Its quantity, as typed. */
  text: string;
}

export interface Kept<Line, Details, Sent> {
  tallies: Line[];
  /** The rest of the form. */
  details?: Details;
  /** A write that has had no answer. It may have been applied, so the sheet is frozen until the same one is answered. */
  sent?: Sent;
}

export interface Sheet<Line extends Tally, Details = unknown, Sent = unknown> extends Kept<Line, Details, Sent> {
  byKey: ReadonlyMap<string, Line>;
  isEdited: boolean;
  /** As it is by now: scans are answered between renders, and another tab may share it. */
  current: () => Kept<Line, Details, Sent>;
  /** Even while it is frozen. Undefined starts it over. */
  replace: (kept: Kept<Line, Details, Sent> | undefined) => void;
  /** A SKU keeps its place, and a new one goes last. */
  put: (lines: Line[], dropped?: string[]) => void;
  setDetails: (details: Details) => void;
}

const EMPTY = { tallies: [] };

export function byKey<Line extends Tally>(tallies: Line[]): Map<string, Line> {
  return new Map(tallies.map((tally) => [tally.sku.key, tally]));
}

interface SheetOptions<Start> {
  store?: KeptIn;
  /** What it shows until it is edited. By default nothing. */
  start?: Start;
}

export function useSheet<Line extends Tally, Details = undefined, Sent = unknown>(
  name: string,
  { store = "localStorage", start = EMPTY }: SheetOptions<Kept<Line, Details, Sent>> = {},
): Sheet<Line, Details, Sent> {
  type Own = Kept<Line, Details, Sent>;
  const [edited, replace, read] = useKept<Own>(name, store);
  const kept = edited ?? start;
  const current = (): Own => read() ?? start;

  function edit(changes: (before: Own) => Partial<Own>): void {
    const before = current();
    if (!before.sent) replace({ ...before, ...changes(before) });
  }

  return {
    ...kept,
    byKey: useMemo(() => byKey<Line>(kept.tallies), [kept]),
    isEdited: edited !== undefined,
    current,
    replace,
    put: (lines, dropped = []) =>
      edit(({ tallies }) => {
        const all = byKey([...tallies, ...lines]);
        for (const key of dropped) all.delete(key);
        return { tallies: [...all.values()] };
      }),
    setDetails: (details) => edit(() => ({ details })),
  };
}
