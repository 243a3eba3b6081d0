const formatted = new Map<number, string>();
const MAX_KEPT = 64;

/** As `toISOString`, which is slow enough to show when a batch of orders all have the same few times. */
export function isoTime(ms: number): string {
  let text = formatted.get(ms);
  if (text === undefined) {
    if (formatted.size === MAX_KEPT) formatted.clear();
    text = new Date(ms).toISOString();
    formatted.set(ms, text);
  }
  return text;
}
