/** No hand keeps up this pace through a number and Enter. A scanner does, even over Bluetooth. */
const SCANNER_GAP_MS = 80;
export const MIN_SCAN_CHARACTERS = 4;

/** Takes each key that is pressed, and gives the text that came at a scanner's pace just before it. */
export function followBursts(): (key: Pick<KeyboardEvent, "key" | "timeStamp">) => string {
  let burst = { text: "", atMs: 0 };
  return ({ key, timeStamp }) => {
    const earlier = timeStamp - burst.atMs < SCANNER_GAP_MS ? burst.text : "";
    if (key !== "Shift") burst = { text: key.length === 1 ? earlier + key : "", atMs: timeStamp };
    return earlier;
  };
}
