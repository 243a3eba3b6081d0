import type { HeldBack, LocationCells, RowProblem } from "../../stock/imports";
import { type DecimalMark, readCount } from "../../stock/numbers/counts";
import { type SheetRow, UNCALCULATED } from "../formats/sheet";
import type { FoundTable } from "./find-table";
import { isPlainQuantity, means } from "./headers";

export type CountCells = Record<"quantity" | "current" | "unavailable" | "committed" | "available" | "stock", string[]>;

export interface RowCounts {
  /** As text, to show and to write out again. */
  quantity: string;
  current: string;
  /** As numbers; null where blank. */
  count: number | null;
  currentCount: number | null;
  heldBack: HeldBack | undefined;
  /** Where each location has a column. */
  parts: (LocationCells & Pick<RowCounts, "count" | "currentCount">)[] | undefined;
  problem: RowProblem | undefined;
}

export interface CountReader {
  cellsOf(row: SheetRow): CountCells;
  read(cells: CountCells, mark: DecimalMark | undefined): RowCounts;
}

const NONE: string[] = [];

export function countReader(
  { columns, columnLocations, layout: { headers } }: FoundTable,
  isAdding: boolean,
): CountReader {
  const quantity = columns.quantity;
  // Shopify's older export has one "On hand" for the seller to edit, after which "Available" is out of date.
  const isExplained =
    columns.committed.length > 0 && columns.unavailable.some((at) => means(headers[at], "unavailable"));
  const isFresh = quantity.some((at) => means(headers[at], "counted", "received"));
  const current = isAdding ? [] : columns.current;
  const stock = columns.available.length > 0 && current.length === 0 ? columns.stock : [];
  const { unavailable, committed, available } = columns;
  // A till lets an outlet sell what it has not booked in, and the other outlets' units still stand. In a column that a
  // person fills in, a negative is a slip.
  const hasOutletColumns = !isAdding && quantity.length > 1;
  const hasOutletRows = !isAdding && columns.location.length > 0;
  const isBookStock = quantity.every(
    (at) => means(headers[at], "stock", "current", "available") && !isPlainQuantity(headers[at] ?? ""),
  );

  function cellsOf({ cells, values }: SheetRow): CountCells {
    const texts = (positions: number[]): string[] =>
      positions.length === 0 ? NONE : positions.map((at) => values?.[at] ?? cells[at] ?? "");
    return {
      quantity: texts(quantity),
      current: texts(current),
      unavailable: texts(unavailable),
      committed: texts(committed),
      available: texts(isExplained ? [] : available),
      stock: texts(isFresh ? stock : []),
    };
  }

  function read(cells: CountCells, mark: DecimalMark | undefined): RowCounts {
    let problem: RowProblem | undefined;
    const number = (cell: string, mayBeNegative = false): number | null => {
      const count = cell === UNCALCULATED ? ({ kind: "uncalculated" } as const) : readCount(cell, mark);
      if (count === null || typeof count === "number") return count;
      if (count.kind === "signed" && isAdding) return number(cell.replace(/[+＋]/, ""));
      const units = count.kind === "negative" && readCount(cell.normalize("NFKC").replace(/[-−–()]/g, ""), mark);
      if (mayBeNegative && typeof units === "number") return -units;
      problem ??= count;
      return null;
    };
    // A word such as "yes" or "n/a" in one of these columns says nothing about units.
    const units = (texts: string[]): number | null =>
      sum(texts.map((cell) => (/\p{Nd}/u.test(cell) || cell === UNCALCULATED ? number(cell, true) : null)));

    const counts = cells.quantity.map((cell) => number(cell, hasOutletColumns || (hasOutletRows && isBookStock)));
    const isCounted = counts.some((count) => count !== null);
    // Other systems let stock go below zero, and a new count is how a seller mends that.
    const isPaired = counts.length === cells.current.length;
    const currents = cells.current.map((cell, at) =>
      number(cell, hasOutletRows || (isPaired ? counts[at] !== null : isCounted)),
    );
    // A location without a new count keeps its current one.
    const count = isCounted ? sum(isPaired ? counts.map((each, at) => each ?? currents[at] ?? null) : counts) : null;
    const currentCount = sum(currents);
    if (hasOutletColumns && count !== null && count < 0)
      problem ??= { kind: "negative", text: cells.quantity.filter(Boolean).join(" + ") };

    const heldBack = {
      unavailable: Math.max(0, units(cells.unavailable) ?? 0),
      committed: Math.max(0, units(cells.committed) ?? 0),
    };
    const free = units(cells.available);
    const onHand = currentCount ?? (isFresh ? units(cells.stock) : count);
    if (free !== null && onHand !== null) {
      // What no column explains is taken to be in orders, unless a column has those.
      const rest = Math.max(0, onHand - free - heldBack.unavailable - heldBack.committed);
      heldBack[cells.committed.length > 0 ? "unavailable" : "committed"] += rest;
    }

    const textOf = (texts: string[], total: number | null): string =>
      texts.length === 1 || problem ? texts.filter(Boolean).join(" + ") : String(total ?? "");
    return {
      quantity: textOf(cells.quantity, count),
      current: textOf(cells.current, currentCount),
      count,
      currentCount,
      heldBack: heldBack.unavailable + heldBack.committed > 0 ? heldBack : undefined,
      parts: columnLocations?.map((location, at) => ({
        location,
        quantity: cells.quantity[at] ?? "",
        current: cells.current[at] ?? "",
        count: counts[at] ?? null,
        currentCount: currents[at] ?? null,
      })),
      problem,
    };
  }

  return { cellsOf, read };
}

function sum(numbers: (number | null)[]): number | null {
  return numbers.reduce((total, number) => (number === null ? total : (total ?? 0) + number), null);
}
