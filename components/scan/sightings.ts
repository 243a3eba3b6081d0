import { barcodeKey, lastingBarcode, readBarcode } from "@/lib/stock/codes/barcode";

/** Frames rather than time, so that a slow phone does not take one long frame for an absence. */
export const FRAMES_AWAY = 8;

/**
 * Turns the barcodes of each frame into scans. A barcode scans again only after it has been out of view, and not
 * when it blurs for a moment. A frame with several scans none, since nobody knows which was meant.
 */
export function createSightings(): (inFrame: string[]) => string | undefined {
  const lastSeen = new Map<string, number>();
  let frame = 0;
  return (inFrame) => {
    frame++;
    const inView = new Set(inFrame.map(meaningOf));
    for (const [meaning, seen] of lastSeen) {
      if (frame - seen > FRAMES_AWAY) lastSeen.delete(meaning);
      else if (inView.has(meaning)) lastSeen.set(meaning, frame);
    }
    const [meaning, ...others] = inView;
    if (meaning === undefined || others.length > 0 || lastSeen.has(meaning)) return undefined;
    lastSeen.set(meaning, frame);
    return inFrame[0];
  };
}

/** A pack may carry its number twice, as an EAN and in a square GS1 code, and is still one pack. */
function meaningOf(text: string): string {
  return `${readBarcode(text).at(-1)?.units ?? 1} ${barcodeKey(lastingBarcode(text))}`;
}
