import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useShop } from "@/components/shell/shop";
import { type Refusal, type Result, UNAVAILABLE } from "@/lib/stock/results";
import { type ReadParams, readKey, readUrl } from "./urls";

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
  /** Sent as JSON in a POST, for input that is too long for a URL. */
  body?: object;
}

export interface Read<Value> {
  /** The last good answer. It stays through a failure, and while other params load. */
  data: Value | undefined;
  refusal: Refusal | null;
  /** `data` is for earlier params. */
  outdated: boolean;
  refetch: () => Promise<unknown>;
}

/** Reads /shops/[shopId]/data/`name`. While the answer is `unavailable` or `busy`, it keeps trying. */
export function useRead<Value>(
  name: string,
  params: ReadParams = {},
  { pollMs, enabled, held, fleeting, body }: ReadOptions<Value> = {},
): Read<Value> {
  const url = readUrl(useShop().id, name, params);
  const query = useQuery<Value, Refusal>({
    queryKey: body ? [...readKey(name, url), body] : readKey(name, url),
    queryFn: async () => {
      const result = await fetchRead<Value>(url, body);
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
  const retrying = query.errorUpdatedAt > query.dataUpdatedAt;
  return {
    data: query.data,
    refusal: query.error ?? (retrying ? UNAVAILABLE : null),
    outdated: query.isPlaceholderData,
    refetch: () => query.refetch(),
  };
}

export function fetchRead<Value>(url: string, body?: object): Promise<Result<Value>> {
  const post = body && { method: "POST", body: JSON.stringify(body) };
  return fetchResult(url, { ...post, signal: AbortSignal.timeout(TIMEOUT_MS) });
}

/** A request that gets no answer is `unavailable` too. */
export async function fetchResult<Value>(url: string, init?: RequestInit): Promise<Result<Value>> {
  try {
    return await (await fetch(url, init)).json();
  } catch {
    return UNAVAILABLE;
  }
}
