import type { ShopPageProps } from "./seller";

/** A page's query string as `useUrlParams` will give it: of a repeated name, the last value. */
export async function pageQuery({ searchParams }: ShopPageProps): Promise<Record<string, string | undefined>> {
  const entries = Object.entries(await searchParams);
  return Object.fromEntries(entries.map(([name, value]) => [name, Array.isArray(value) ? value.at(-1) : value]));
}
