import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { readKey } from "@/components/data/urls";
import type { QueryOf, Reads } from "@/components/data/use-cases";
import { fetchRead, type Read, useRead } from "@/components/data/use-read";
import { useShop } from "@/components/shell/shop";
import type { Refusal } from "@/lib/stock/results";
import type { OrderList } from "@/lib/stock/views/orders";

/** A page of orders. A search that has stopped short is carried on until the page is full, and shown as it grows. */
export function useOrderList(
  params: QueryOf<Reads["orders"]>,
  pollMs: number | false,
): Read<OrderList> & { isSearching: boolean } {
  const shopId = useShop().id;
  // Each new order moves the end of the first stretch, so asking again would search all the others again too.
  const first = useRead("orders", params, {
    pollMs: (list) => !list?.roomLeft && pollMs,
    held: Boolean(params.q),
  });
  const start = first.data?.roomLeft && !first.outdated ? first.data : undefined;
  const rest = useInfiniteQuery<OrderList, Refusal>({
    queryKey: [...readKey(shopId, "orders", { ...params, cursor: start?.nextCursor }), "rest"],
    enabled: start !== undefined,
    initialPageParam: start?.nextCursor,
    async queryFn({ pageParam }) {
      const result = await fetchRead(shopId, "orders", { ...params, cursor: `${pageParam}` });
      if (!result.ok) throw result;
      return result;
    },
    getNextPageParam: (last, all) =>
      last.roomLeft && all.flatMap(({ items }) => items).length < (start?.roomLeft ?? 0) ? last.nextCursor : undefined,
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
    data: { ...start, items: stretches.flatMap(({ items }) => items), nextCursor },
    // Half a search must not pass for the whole.
    refusal: rest.error ?? first.refusal,
    outdated: rest.isError,
    refetch: () => rest.refetch(),
    isSearching: rest.isPending || rest.hasNextPage,
  };
}
