import clsx from "clsx";
import { useFormatter } from "next-intl";
import { type Dispatch, type ReactNode, useEffectEvent, useLayoutEffect, useRef } from "react";
import { isRestored } from "@/components/scan/fields";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { cellKey, type Shelf } from "../grid/shelves";
import type { CellDraft, DraftAction } from "./drafts";

/** In digits: the largest count, with its commas. */
const MAX_WIDTH = 11;
const COMMA_WIDTH = 1 / 3;

interface CountCellProps {
  sku: InventorySku;
  at: Shelf;
  label: string;
  actual: number;
  draft: CellDraft | undefined;
  /** Of the message that explains what is wrong, if anything is. */
  concernId: string | undefined;
  dispatch: Dispatch<DraftAction>;
}

export function CountCell({ sku, at, label, actual, draft, concernId, dispatch }: CountCellProps): ReactNode {
  const key = cellKey({ sku, at });
  const format = useFormatter();
  const input = useRef<HTMLInputElement>(null);
  const typed = useRef<string>(undefined);
  // Stays true through a look at another window, which must not start the count over.
  const visiting = useRef(false);
  const text = draft?.text ?? format.number(actual);
  /** What it showed when it last had no draft. */
  const book = useRef(text);
  if (!draft) book.current = text;
  const width = [...text].reduce((sum, character) => sum + (character === "," ? COMMA_WIDTH : 1), 0);

  // Typing must replace a number that arrived by itself, or by undo, and not be added to its end.
  useLayoutEffect(() => {
    if (document.activeElement === input.current && text !== typed.current) input.current?.select();
    typed.current = undefined;
  }, [text]);

  // Once a count is saved or dropped, the next one in this cell starts from the number that it shows.
  const clean = draft === undefined;
  const startOver = useEffectEvent(() => dispatch({ type: "enter", key, actual }));
  useLayoutEffect(() => {
    if (clean && visiting.current) startOver();
  }, [clean]);

  return (
    <input
      ref={input}
      data-count={key}
      aria-label={label}
      aria-invalid={concernId ? true : undefined}
      aria-describedby={concernId}
      inputMode="numeric"
      enterKeyHint="next"
      autoComplete="off"
      spellCheck={false}
      disabled={!useHydrated()}
      readOnly={draft?.sentIn !== undefined}
      value={text}
      onFocus={(event) => {
        event.target.select();
        if (!visiting.current) dispatch({ type: "enter", key, actual });
        visiting.current = true;
      }}
      onBlur={(event) => {
        visiting.current = document.activeElement === event.target;
        if (!visiting.current) dispatch({ type: "leave", key, actual });
      }}
      onChange={(event) => {
        const { value } = event.target;
        typed.current = value;
        if (isRestored(event.nativeEvent))
          dispatch({ type: "unscan", key, text: value, isBook: value === book.current });
        else dispatch({ type: "type", sku, at, text: value, actual });
      }}
      style={{ width: `calc(${Math.min(width, MAX_WIDTH)}ch + 1rem)` }}
      className={clsx(
        "-mr-1.5 h-8 min-w-16 scroll-mt-24 rounded-md border px-1.5 text-right text-base tabular-nums -outline-offset-1 sm:min-w-21 sm:text-sm",
        concernId
          ? "border-bad bg-bad-soft outline-bad"
          : draft
            ? "border-accent bg-accent-soft font-semibold"
            : "bg-surface hover:border-line-strong",
      )}
    />
  );
}
