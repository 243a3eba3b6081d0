import { useEffect, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import { isFinished } from "@/lib/stock/imports";
import type { Refusal } from "@/lib/stock/results";

export interface Applying {
  start: (previewId: string) => Promise<void>;
  running: boolean;
  /** The preview that was started on this screen. Any other was applied earlier. */
  startedId: string | null;
  refusal: Refusal | null;
  reset: () => void;
}

/** Applies a preview step by step. Each step refreshes the reads on screen, which is what shows the progress. */
export function useApply(onOtherPreview: (previewId: string) => void): Applying {
  const { run, refusal, reset } = useShopAction("continueImport");
  const [running, setRunning] = useState(false);
  const [startedId, setStartedId] = useState<string | null>(null);

  useEffect(() => {
    if (!running) return;
    const askFirst = (event: BeforeUnloadEvent): void => event.preventDefault();
    window.addEventListener("beforeunload", askFirst);
    return () => window.removeEventListener("beforeunload", askFirst);
  }, [running]);

  async function start(previewId: string): Promise<void> {
    setRunning(true);
    setStartedId(previewId);
    let step = await run({ previewId });
    while (step.ok && !isFinished(step.summary)) step = await run({ previewId });
    // Another preview of the same file was applied first.
    if (step.ok && step.summary.previewId !== previewId) onOtherPreview(step.summary.previewId);
    setRunning(false);
  }

  function forget(): void {
    reset();
    setStartedId(null);
  }

  return { start, running, startedId, refusal, reset: forget };
}
