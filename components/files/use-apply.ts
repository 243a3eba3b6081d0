import { useEffect, useState } from "react";
import { continueImportAction } from "@/app/shops/[shopId]/import/actions";
import { useShopAction } from "@/components/data/use-action";
import type { Refusal } from "@/lib/stock/results";

export interface Applying {
  start: (previewId: string) => Promise<void>;
  running: boolean;
  refusal: Refusal | null;
  reset: () => void;
}

/** Applies a preview step by step. Each step refreshes the reads on screen, which is what shows the progress. */
export function useApply(): Applying {
  const { run, refusal, reset } = useShopAction(continueImportAction);
  const [running, setRunning] = useState(false);

  useEffect(() => {
    if (!running) return;
    const askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  }, [running]);

  async function start(previewId: string): Promise<void> {
    setRunning(true);
    let step = await run({ previewId });
    while (step.ok && step.summary.chunksApplied < step.summary.chunks) step = await run({ previewId });
    setRunning(false);
  }

  return { start, running, refusal, reset };
}
