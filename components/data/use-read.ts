import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useRef } from "react";
import { useShop } from "@/components/shell/shop";
import { useHydrated } from "@/components/ui/use-hydrated";
import { MAX_FILE_BYTES, MEGABYTE } from "@/lib/stock/limits";
import { type Refusal, type Result, UNAVAILABLE } from "@/lib/stock/results";
import { usePrefetched } from "./prefetched";
import { dataUrl, hasList, readKey } from "./urls";
import type { QueryOf, Reads, Uploads, ValueOf } from "./use-cases";

const RECOVERY_MS = 2_000;
const TIMEOUT_MS = 20_000;

interface ReadOptions<Value> {
  /** Asks again this long after each answer, while the tab is in view. A function may stop it with `false`. */
  pollMs?: number | ((data: Value | undefined) => number | false);
  enabled?: boolean;
  /** Not read again on coming back to the tab, or online. */
  held?: boolean;
  /** Forgets the answer once other params are read, so that going back to these never shows it again. */
  fleeting?: boolean;
}

export interface Read<Value> {
  /** The last good answer. It stays through a failure, and while other params load. */
  data: Value | undefined;
  refusal: Refusal | null;
  /** `data` is for earlier params. */
  outdated: boolean;
  refetch: () => Promise<unknown>;
}

/** While the answer is `unavailable` or `busy`, it keeps trying. */
export function useRead<Name extends keyof Reads>(
  name: Name,
  params: QueryOf<Reads[Name]> = {},
  { pollMs, enabled, held, fleeting }: ReadOptions<ValueOf<Reads[Name]>> = {},
): Read<ValueOf<Reads[Name]>> {
  const shopId = useShop().id;
  const queryKey = readKey(shopId, name, params);
  const [isHydrated, prefetched] = [useHydrated(), usePrefetched(queryKey)];
  const query = useQuery<ValueOf<Reads[Name]>, Refusal>({
    queryKey,
    queryFn: async () => {
      const result = await fetchRead(shopId, name, params);
      if (!result.ok) throw result;
      return result;
    },
    refetchInterval: ({ state }) => {
      if (state.error?.code === "unavailable" || state.error?.code === "busy") return RECOVERY_MS;
      return typeof pollMs === "function" ? pollMs(state.data) : (pollMs ?? false);
    },
    placeholderData: keepPreviousData,
    enabled,
    ...(fleeting && { gcTime: 0 }),
    ...(held && { refetchOnWindowFocus: false, refetchOnReconnect: false }),
  });
  // React Query forgets the error while it retries a read that has never succeeded.
  const last = useRef({ at: 0, refusal: UNAVAILABLE as Refusal });
  if (query.error) last.current = { at: query.errorUpdatedAt, refusal: query.error };
  const forgotten = last.current.at === query.errorUpdatedAt ? last.current.refusal : UNAVAILABLE;
  const refetch = (): Promise<unknown> => query.refetch();
  // A page can hydrate after its layout has read the same, and must still start from what the server drew.
  if (!isHydrated) return { data: prefetched() as typeof query.data, refusal: null, outdated: false, refetch };
  return {
    data: query.data,
    refusal: query.error ?? (query.errorUpdatedAt > query.dataUpdatedAt ? forgotten : null),
    outdated: query.isPlaceholderData,
    refetch,
  };
}

export function fetchRead<Name extends keyof Reads>(
  shopId: number,
  name: Name,
  query: QueryOf<Reads[Name]>,
  signal: AbortSignal | null = AbortSignal.timeout(TIMEOUT_MS),
): Promise<Result<ValueOf<Reads[Name]>>> {
  if (!hasList(query)) return fetchResult(dataUrl(shopId, name, query), { signal });
  return fetchResult(dataUrl(shopId, name, {}), { method: "POST", body: JSON.stringify(query), signal });
}

/** What is too large is refused here, unsent. */
export async function postFile<Name extends keyof Uploads>(
  shopId: number,
  name: Name,
  query: QueryOf<Uploads[Name]>,
  body: Blob,
  signal?: AbortSignal,
): Promise<Result<ValueOf<Uploads[Name]>>> {
  const post = { method: "POST", body, headers: { "x-stockade-upload": "1" }, signal };
  if (body.size <= MAX_FILE_BYTES) return fetchResult(dataUrl(shopId, name, query), post);
  const problem = { kind: "too_many_bytes", max: MAX_FILE_BYTES / MEGABYTE } as const;
  return { ok: false, code: "too_large", detail: "", problem };
}

/** A request that gets no answer is `unavailable` too. */
async function fetchResult<Value>(url: string, init?: RequestInit): Promise<Result<Value>> {
  try {
    return await (await fetch(url, init)).json();
  } catch {
    return UNAVAILABLE;
  }
}
