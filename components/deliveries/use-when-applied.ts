import { useEffect, useEffectEvent } from "react";
import type { DeliveryStep, DeliveryView } from "@/lib/stock/views/deliveries";

/** The history tells what became of a write whose answer was lost. */
export function useWhenApplied(
  { steps }: DeliveryView,
  id: string | undefined,
  then: (step: DeliveryStep) => void,
): void {
  const step = id === undefined ? undefined : steps.find(({ reference }) => reference === id);
  const isApplied = step !== undefined;
  const tell = useEffectEvent(() => step && then(step));
  useEffect(() => {
    if (isApplied) tell();
  }, [isApplied]);
}
