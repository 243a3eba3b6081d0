import type { Sample } from "../stock/simulation";
import { waited } from "./repeat";
import type { StockReading } from "./types";

const FIRST_INTERVAL_MS = 5;
const MAX_SAMPLES = 100;

/** Reads the stock until `ended` aborts: often at first, since a small race is over in a blink, then less and less. */
export async function sampleWhileRacing(
  read: () => Promise<StockReading>,
  samples: Sample[],
  elapsedMs: () => number,
  ended: AbortSignal,
): Promise<void> {
  let intervalMs = FIRST_INTERVAL_MS;
  while (await waited(intervalMs, ended)) {
    // A gap in the chart is no reason to end the run. The buyers report a store that fails.
    const reading = await read().catch(() => undefined);
    if (reading) samples.push({ ms: elapsedMs(), ...reading });
    if (samples.length === MAX_SAMPLES) {
      samples.splice(0, MAX_SAMPLES, ...samples.filter((_, index) => index % 2 === 0));
      intervalMs = Math.max(intervalMs, elapsedMs() / samples.length);
    }
  }
}
