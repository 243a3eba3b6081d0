import { dehydrate, QueryClient } from "@tanstack/react-query";
import { notFound } from "next/navigation";
import type { ReactNode } from "react";
import { Prefetched } from "@/components/data/prefetched";
import { type ReadParams, readKey, toSearchParams } from "@/components/data/urls";
import type { QueryOf, Reads, ValueOf } from "@/components/data/use-cases";
import { type PageRead, sharedCalls } from "@/lib/dashboard/shared-calls";
import type { Role } from "@/lib/stock/access/membership";
import type { Result } from "@/lib/stock/results";
import { type QueryProps, required, sentHeaders } from "./calls";

export interface ShopParams {
  params: Promise<{ shopId: string }>;
}

type Prefetch = PageRead & { input: Record<string, string> };

interface ShopPage {
  screen: ReactNode;
  /** The page is only for those who may make them all. After any other refusal, the browser asks again and shows why. */
  reads?: Prefetch[];
  /** For a page that no read guards. */
  role?: Role;
}

/** Answers on the server the `useRead` that has the same arguments. */
export function prefetch<Name extends keyof Reads>(name: Name, query: QueryOf<Reads[Name]>): Prefetch {
  return { name, input: Object.fromEntries(toSearchParams(query as ReadParams)) };
}

/** Checks the seller itself, since Next.js may render a page without its layout. The query is as `useUrlParams` gives it. */
export function shopPage(
  describe: (query: Record<string, string | undefined>) => ShopPage | Promise<ShopPage>,
): (props: ShopParams & QueryProps) => Promise<ReactNode> {
  return async ({ params, searchParams }) => {
    const { shopId } = await params;
    const query = Object.entries(await searchParams).map(([name, value]) => [name, [value].flat().at(-1)]);
    const { screen, reads = [], role = "viewer" } = await describe(Object.fromEntries(query));
    const answers = await readPage(shopId, role, reads);
    const client = new QueryClient();
    for (const [index, { name, input }] of reads.entries()) {
      const answer = answers[index] as Result;
      if (answer.ok) client.setQueryData(readKey(shopId, name, input), answer);
      else if (answer.code === "forbidden") notFound();
    }
    return <Prefetched state={dehydrate(client)}>{screen}</Prefetched>;
  };
}

/** For what is rendered on the server alone. It too checks the seller. */
export async function readForPage<Name extends keyof Reads>(shopId: string, name: Name): Promise<ValueOf<Reads[Name]>> {
  const [answer] = await readPage(shopId, "viewer", [{ name, input: {} }]);
  return required(answer as never);
}

async function readPage(shopId: string, role: Role, reads: PageRead[]): Promise<Result[]> {
  return (await required(await sharedCalls().readPage(await sentHeaders(), shopId, role, reads))).answers;
}
