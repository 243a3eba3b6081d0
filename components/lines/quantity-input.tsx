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

/** A whole number, by default of at least 1, to be read with `unitsIn`. */
export function QuantityInput({
  min,
  max,
  ...props
}: Omit<ComponentProps<"input">, "min" | "max"> & Bounds): ReactNode {
  const problemOf = useQuantityCheck();
  return <NumberInput problemOf={(text) => problemOf(text, { min, max })} {...props} />;
}

interface LineInputProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  error?: string;
  onText: (text: string) => void;
}

/** A quantity or a cost in a table's cell, with its error beneath it. */
export function LineInput({ label, error, onText, className, ...props }: LineInputProps): ReactNode {
  return (
    <div className={clsx("ml-auto", className)}>
      <NumberInput
        aria-label={label}
        aria-invalid={error ? true : undefined}
        problemOf={() => error}
        onChange={(event) => onText(event.target.value)}
        {...props}
      />
      {error && <p className="mt-0.5 whitespace-normal text-bad text-xs">{error}</p>}
    </div>
  );
}

/**
 * A problem keeps the form from being sent, and brings the field into view. Not `type="number"`, which takes "1e3" and
 * drops a scan's letters unseen.
 */
function NumberInput({
  problemOf,
  className,
  onChange,
  ...props
}: ComponentProps<"input"> & { problemOf(text: string): string | undefined }): ReactNode {
  const check = (input: HTMLInputElement | null): void => input?.setCustomValidity(problemOf(input.value) ?? "");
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
