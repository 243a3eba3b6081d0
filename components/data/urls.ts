/** Empty values are left out of the query string. */
export type ReadParams = Record<string, string | number | boolean | null | undefined>;

/** Sorted, so that the server and the browser spell one query alike. */
export function toSearchParams(params: ReadParams): URLSearchParams {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (value !== undefined && value !== null && value !== "") search.set(name, String(value));
  }
  search.sort();
  return search;
}

/** `shopUrl(7, "/sku", { code })`. */
export function shopUrl(shopId: number | string, path = "", params: ReadParams = {}): string {
  const query = toSearchParams(params).toString();
  return `/shops/${shopId}${path}${query && `?${query}`}`;
}

export function readUrl(shopId: number | string, name: string, params: ReadParams): string {
  return shopUrl(shopId, `/data/${name}`, params);
}

export function readKey(name: string, url: string): string[] {
  return ["read", name, url];
}
