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
    for (const [text, seen] of lastSeen) {
      if (frame - seen > FRAMES_AWAY) lastSeen.delete(text);
      else if (inFrame.includes(text)) lastSeen.set(text, frame);
    }
    const [text, ...others] = new Set(inFrame);
    if (text === undefined || others.length > 0 || lastSeen.has(text)) return undefined;
    lastSeen.set(text, frame);
    return text;
  };
}
