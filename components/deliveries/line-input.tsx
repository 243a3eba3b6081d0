import clsx from "clsx";
import type { ComponentProps, ReactNode } from "react";
import { Input } from "@/components/ui/input";

interface LineInputProps extends Omit<ComponentProps<"input">, "onChange"> {
  label: string;
  error?: string;
  onText: (text: string) => void;
}

/** A number in a table's cell. Its error keeps the form from being sent, and brings it into view. */
export function LineInput({ label, error, onText, className, ...props }: LineInputProps): ReactNode {
  return (
    <div className={clsx("ml-auto", className)}>
      <Input
        aria-label={label}
        aria-invalid={error ? true : undefined}
        inputMode="numeric"
        autoComplete="off"
        className="text-right tabular-nums"
        ref={(input) => input?.setCustomValidity(error ?? "")}
        onFocus={(event) => event.target.select()}
        onChange={(event) => onText(event.target.value)}
        {...props}
      />
      {error && <p className="mt-0.5 whitespace-normal text-bad text-xs">{error}</p>}
    </div>
  );
}
