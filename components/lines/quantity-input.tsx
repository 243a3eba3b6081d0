import clsx from "clsx";
import { useTranslations } from "next-intl";
import type { ComponentProps, ReactNode } from "react";
import { Input } from "@/components/ui/input";
import { MAX_QUANTITY } from "@/lib/stock/limits";
import { readTyped } from "@/lib/stock/numbers/counts";

interface Bounds {
  min?: number;
  max?: number;
}

/** Words what is wrong with a typed quantity. A blank is left to the field's `required`. */
export function useQuantityCheck(): (text: string, bounds?: Bounds) => string | undefined {
  const t = useTranslations("lines.error");
  return (text, { min = 1, max = MAX_QUANTITY } = {}) => {
    const units = readTyped(text);
    if (text === "") return undefined;
    if (units === null) return t("whole");
    if (typeof units !== "number") return units.kind === "too_big" ? t("atMost", { max }) : t("whole");
    return units < min ? t("atLeast", { min }) : units > max ? t("atMost", { max }) : undefined;
  };
}

/**
 * A whole number, by default of at least 1, to be read with `unitsIn`. Not `type="number"`, which takes "1e3" and
 * drops a scan's letters unseen.
 */
export function QuantityInput({
  min,
  max,
  className,
  onChange,
  ...props
}: Omit<ComponentProps<"input">, "min" | "max"> & Bounds): ReactNode {
  const problemOf = useQuantityCheck();
  const check = (input: HTMLInputElement | null): void =>
    input?.setCustomValidity(problemOf(input.value, { min, max }) ?? "");
  return (
    <Input
      inputMode="numeric"
      autoComplete="off"
      className={clsx("text-right tabular-nums user-invalid:border-bad", className)}
      ref={check}
      onFocus={(event) => event.target.select()}
      onChange={(event) => {
        check(event.target);
        onChange?.(event);
      }}
      {...props}
    />
  );
}
