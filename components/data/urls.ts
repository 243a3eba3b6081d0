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

/** Of a read, a download or an upload. */
export function dataUrl(shopId: number | string, name: string, query: object): string {
  return shopUrl(shopId, `/data/${name}`, query as ReadParams);
}

export function readKey(shopId: number | string, name: string, query: object): unknown[] {
  return ["read", name, hasList(query) ? [shopId, query] : dataUrl(shopId, name, query)];
}

/** A list can be too long for a URL, so such a query is posted as JSON. */
export function hasList(query: object): boolean {
  return Object.values(query).some(Array.isArray);
}
