import { useTranslations } from "next-intl";
import { type ReactNode, useId } from "react";
import { Input } from "@/components/ui/input";
import { isComposing } from "@/components/ui/keyboard";
import type { Counting } from "./use-counting";

/** Has the focus from a scan until its SKU's cell does, and is seen only if a count is typed meanwhile. */
export function EarlyCount({ counting: { focus, jump } }: { counting: Counting }): ReactNode {
  const t = useTranslations("inventory.early");
  const id = useId();
  return (
    <div
      aria-hidden={!jump.awaited}
      className="fixed inset-x-3 top-16 z-30 flex justify-center has-placeholder-shown:sr-only"
    >
      <div className="wrap-anywhere flex items-center gap-3 rounded-lg border bg-surface px-3.5 py-2.5 font-medium shadow-float">
        <label htmlFor={id}>{t("label", { code: jump.awaited })}</label>
        <Input
          id={id}
          ref={focus.earlyRef}
          tabIndex={-1}
          inputMode="numeric"
          autoComplete="off"
          placeholder=" "
          className="w-24! text-right tabular-nums"
          onBlur={({ target }) => document.activeElement === target || jump.handOver()}
          onKeyDown={(event) => {
            if (isComposing(event) || !["Enter", "Tab", "Escape"].includes(event.key)) return;
            event.preventDefault();
            if (event.key === "Escape") event.currentTarget.value = "";
            focus.toSearch();
          }}
        />
      </div>
    </div>
  );
}
