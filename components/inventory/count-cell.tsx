import clsx from "clsx";
import { useFormatter, useTranslations } from "next-intl";
import { type Dispatch, type ReactNode, useLayoutEffect, useRef } from "react";
import { useHydrated } from "@/components/ui/use-hydrated";
import type { InventorySku } from "@/lib/stock/views/inventory";
import type { Draft, DraftAction } from "./drafts";

interface CountCellProps {
  sku: InventorySku;
  actual: number;
  draft: Draft | undefined;
  /** Of the message that explains what is wrong, if anything is. */
  problemId: string | undefined;
  dispatch: Dispatch<DraftAction>;
}

export function CountCell({ sku, actual, draft, problemId, dispatch }: CountCellProps): ReactNode {
  const t = useTranslations("inventory");
  const format = useFormatter();
  const input = useRef<HTMLInputElement>(null);
  const typed = useRef<string>(undefined);
  const text = draft?.text ?? format.number(actual);

  // Typing must replace a number that arrived by itself, or by undo, and not be added to its end.
  useLayoutEffect(() => {
    if (document.activeElement === input.current && text !== typed.current) input.current?.select();
    typed.current = undefined;
  }, [text]);

  return (
    <input
      ref={input}
      data-count={sku.key}
      aria-label={t("actualOf", { code: sku.code })}
      aria-invalid={problemId ? true : undefined}
      aria-describedby={problemId}
      inputMode="numeric"
      enterKeyHint="next"
      autoComplete="off"
      spellCheck={false}
      disabled={!useHydrated()}
      value={text}
      onFocus={(event) => event.target.select()}
      onBlur={() => dispatch({ type: "leave", key: sku.key })}
      onChange={(event) => {
        typed.current = event.target.value;
        dispatch({ type: "type", sku, text: event.target.value, actual });
      }}
      className={clsx(
        "-mr-1.5 h-8 w-16 scroll-mt-24 scroll-mb-48 rounded-md border px-1.5 text-right text-base tabular-nums -outline-offset-1 sm:w-21 sm:text-sm",
        problemId
          ? "border-bad bg-bad-soft outline-bad"
          : draft
            ? "border-accent bg-accent-soft font-semibold"
            : "bg-surface hover:border-line-strong",
      )}
    />
  );
}
