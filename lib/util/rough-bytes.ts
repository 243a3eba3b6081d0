const BYTES_PER_VALUE = 8;

/** About how long a value's JSON is, without writing it. It stops counting once it is past `enough`. */
export function roughBytes(value: unknown, enough = Number.POSITIVE_INFINITY): number {
  if (typeof value === "string") return value.length + BYTES_PER_VALUE;
  if (typeof value !== "object" || value === null) return BYTES_PER_VALUE;
  let bytes = BYTES_PER_VALUE;
  if (Array.isArray(value)) {
    for (let index = 0; index < value.length && bytes <= enough; index++)
      bytes += roughBytes(value[index], enough - bytes);
    return bytes;
  }
  for (const field in value) {
    if (bytes > enough) break;
    bytes += field.length + roughBytes((value as Record<string, unknown>)[field], enough - bytes);
  }
  return bytes;
}
