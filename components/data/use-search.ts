import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { useShop } from "@/components/shell/shop";
import type { Refusal } from "@/lib/stock/results";
import { readKey } from "./urls";
import type { QueryOf, Reads, ValueOf } from "./use-cases";
import { fetchRead, type Read, useRead } from "./use-read";

type Searched = "orders" | "activity" | "sku-ledger";

/** A page of a list. A search that has stopped short is carried on until the page is full, and shown as it grows. */
export function useSearch<Name extends Searched>(
  name: Name,
  params: QueryOf<Reads[Name]>,
  { pollMs, held }: { pollMs: number | false; held?: boolean },
): Read<ValueOf<Reads[Name]>> & { isSearching: boolean } {
  const shopId = useShop().id;
  // Each new row moves the end of the first stretch, so asking again would search all the others again too.
  const first = useRead(name, params, { pollMs: (list) => !list?.roomLeft && pollMs, held });
  const start = first.data?.roomLeft && !first.outdated ? first.data : undefined;
  const rest = useInfiniteQuery<ValueOf<Reads[Name]>, Refusal>({
    queryKey: [...readKey(shopId, name, { ...params, cursor: start?.nextCursor }), "rest"],
    enabled: start !== undefined,
    initialPageParam: start?.nextCursor,
    async queryFn({ pageParam }) {
      const result = await fetchRead(shopId, name, { ...params, cursor: `${pageParam}` });
      if (!result.ok) throw result;
      return result;
    },
    getNextPageParam: (last, all) =>
      last.roomLeft && itemsOf(all).length < (start?.roomLeft ?? 0) ? last.nextCursor : undefined,
    refetchOnWindowFocus: false,
    refetchOnReconnect: false,
  });
  useEffect(() => {
    if (start && rest.hasNextPage && !rest.isFetching && !rest.isError) void rest.fetchNextPage();
  });

  if (!start) return { ...first, isSearching: Boolean(first.data?.roomLeft) };
  const stretches = [start, ...(rest.data?.pages ?? [])];
  const { nextCursor = null } = stretches.at(-1) ?? {};
  return {
    data: { ...start, items: itemsOf(stretches), nextCursor },
    // Half a search must not pass for the whole.
    refusal: rest.error ?? first.refusal,
    outdated: rest.isError,
    refetch: () => rest.refetch(),
    isSearching: rest.isPending || rest.hasNextPage,
  };
}

function itemsOf(stretches: { items: unknown[] }[]): unknown[] {
  return stretches.flatMap(({ items }) => items);
}
