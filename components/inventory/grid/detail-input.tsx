import { useQueryClient } from "@tanstack/react-query";
import clsx from "clsx";
import { useTranslations } from "next-intl";
import { type KeyboardEvent, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import { useLocations } from "@/components/locations/use-locations";
import { isComposing } from "@/components/ui/keyboard";
import { useToast } from "@/components/ui/toast";
import { useLeaveGuard } from "@/components/ui/use-leave-guard";
import { useWording } from "@/components/wording/use-wording";
import { MAX_BARCODES } from "@/lib/stock/limits";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { DETAILS, type DetailName, NUMERIC_DETAILS } from "./details";

export interface DetailInputProps {
  name: DetailName;
  sku: InventorySku;
  location: string;
}

/** Saves as the focus leaves it. Text that could not be saved stays, marked, and Enter tries again. */
export function DetailInput({ name, sku, location }: DetailInputProps): ReactNode {
  const t = useTranslations("inventory");
  const wording = useWording();
  const client = useQueryClient();
  const toast = useToast();
  const { several, nameOf } = useLocations();
  const { run } = useShopAction("editSku");
  const stored = DETAILS[name].show(sku, location);
  /** `over` is the stored text that the seller means to replace. */
  const [edit, setEdit] = useState<{ text: string; over: string; saving?: boolean; problem?: string }>();
  /** What the cell showed when the seller came to it, or when their last edit ended. */
  const seen = useRef(stored);
  const clean = edit === undefined;
  const startOver = useEffectEvent(() => {
    seen.current = stored;
  });
  useEffect(() => {
    if (clean) startOver();
  }, [clean]);
  const code = name === "bin" && several ? t("skuAt", { code: sku.code, location: nameOf(location) }) : sku.code;
  const label = t("details.of", { detail: t(`columns.${name}`), code });
  useLeaveGuard(edit !== undefined && !edit.saving, t("details.leave", { label }));

  async function save(): Promise<void> {
    if (!edit || edit.saving) return;
    const text = edit.text.trim();
    const fail = (problem: string, over = edit.over): void => {
      setEdit({ text, over, problem });
      toast(t("details.problem", { label, problem }), "bad");
    };
    const details = DETAILS[name].read(text, sku, location);
    if (!details) return fail(t(`details.unreadable.${name as "cost"}`, { max: MAX_BARCODES }));
    if (JSON.stringify(details) === JSON.stringify(DETAILS[name].read(stored, sku, location)))
      return setEdit(undefined);
    if (stored !== edit.over) return fail(t("details.stale", { stored: stored || "–" }), stored);
    setEdit({ ...edit, saving: true, problem: undefined });
    const result = await run({ code: sku.code, ...details });
    if (!result.ok) return fail(wording.refusal(result));
    await client.refetchQueries({ queryKey: ["read", "inventory-live"], type: "active" });
    setEdit(undefined);
  }

  function onKeyDown(event: KeyboardEvent<HTMLInputElement>): void {
    if (isComposing(event)) return;
    if (event.key === "Escape" && !edit?.saving) setEdit(undefined);
    const saves = event.key === "Enter" || (event.key === "s" && (event.ctrlKey || event.metaKey));
    if (saves && (edit?.problem || event.key === "s")) return void save();
    if (!saves && event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const column = [...document.querySelectorAll<HTMLElement>(`[data-detail=${name}]`)];
    const next = column[column.indexOf(event.currentTarget) + (event.key === "ArrowUp" || event.shiftKey ? -1 : 1)];
    if (next) next.focus();
    else void save();
  }

  const isNumber = NUMERIC_DETAILS.includes(name);
  return (
    <input
      data-detail={name}
      data-lists-scans={name === "barcodes" || undefined}
      aria-label={label}
      aria-invalid={edit?.problem ? true : undefined}
      aria-busy={edit?.saving}
      title={edit?.problem ?? stored}
      inputMode={isNumber ? "decimal" : undefined}
      autoComplete="off"
      spellCheck={false}
      readOnly={edit?.saving}
      value={edit?.text ?? stored}
      onFocus={(event) => {
        seen.current = stored;
        event.target.select();
      }}
      onChange={(event) => setEdit({ text: event.target.value, over: edit?.over ?? seen.current })}
      // Only Enter goes on after a problem, so that a glance at the cell overwrites nobody's change.
      onBlur={() => edit?.problem || void save()}
      onKeyDown={onKeyDown}
      className={clsx(
        "-mx-1.5 h-8 w-[calc(100%+0.75rem)] text-ellipsis rounded-md border px-1.5 text-base -outline-offset-1 sm:text-sm",
        isNumber && "text-right tabular-nums",
        edit?.problem
          ? "border-bad bg-bad-soft outline-bad"
          : edit
            ? "border-accent bg-accent-soft"
            : "bg-surface hover:border-line-strong",
      )}
    />
  );
}
