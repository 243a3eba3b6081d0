import type { ComponentProps, ReactNode } from "react";
import { Input } from "./input";

/** A whole number, by default of at least 1. */
export function QuantityInput(props: ComponentProps<"input">): ReactNode {
  return (
    <Input
      type="number"
      inputMode="numeric"
      min={1}
      className="text-right tabular-nums"
      // Scrolling past a focused number input would change it.
      onWheel={(event) => event.currentTarget.blur()}
      {...props}
    />
  );
}
