import { dehydrate, HydrationBoundary, QueryClient } from "@tanstack/react-query";
import type { ReactNode } from "react";
import type { z } from "zod";
import { type ReadParams, readKey, readUrl, toSearchParams } from "@/components/data/urls";
import type { Role } from "@/lib/stock/access/membership";
import type { Result } from "@/lib/stock/results";
import { runAsSeller, type Service } from "./seller";

interface PrefetchedProps<Schema extends z.ZodType> {
  shopId: string;
  /** `name` and `params` as the screen gives them to `useRead`; the rest as its route gives them to `readRoute`. */
  name: string;
  params?: ReadParams;
  schema: Schema;
  service: Service<z.output<Schema>, Result>;
  role?: Role;
  children: ReactNode;
}

/** Answers a screen's first `useRead` on the server. After a refusal, the browser asks again and shows why. */
export async function Prefetched<Schema extends z.ZodType>(props: PrefetchedProps<Schema>): Promise<ReactNode> {
  const { shopId, name, params = {}, schema, service, role = "viewer", children } = props;
  const input = Object.fromEntries(toSearchParams(params));
  const result = await runAsSeller({ shopId, role, reading: true, schema, input }, service);
  const client = new QueryClient();
  if (result.ok) client.setQueryData(readKey(name, readUrl(shopId, name, params)), result);
  return <HydrationBoundary state={dehydrate(client)}>{children}</HydrationBoundary>;
}
