// Next.js holds no store and no use case. It asks the server's thread, which checks every call.
import { cookies, headers } from "next/headers";
import { notFound, redirect } from "next/navigation";
import type { AccountReads, InputOf, ValueOf } from "@/components/data/use-cases";
import { PATH_HEADER, type Sent, sharedCalls } from "@/lib/dashboard/shared-calls";
import { MYSQL_AWAY_DIGEST } from "@/lib/stock/installation/health";
import type { Result } from "@/lib/stock/results";
import { signInUrl } from "./sign-in-url";

export interface QueryProps {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

/** In the render that follows an action, only `cookies()` knows of a cookie which that action set. */
export async function sentHeaders(): Promise<Sent> {
  const sent = new Headers(await headers());
  sent.set("cookie", (await cookies()).toString());
  return [...sent];
}

export async function readAccount<Name extends keyof AccountReads>(
  name: Name,
  input: InputOf<AccountReads[Name]>,
): Promise<ValueOf<AccountReads[Name]>> {
  return (await required(await sharedCalls().readAccount(await sentHeaders(), name, input))) as never;
}

/** For what a page cannot do without. */
export async function required<Value>(result: Result<Value>): Promise<Value> {
  if (result.ok) return result;
  if (result.code === "unauthorized") redirect(signInUrl((await headers()).get(PATH_HEADER)));
  if (result.code === "forbidden" || result.code === "not_found") notFound();
  const isMysqlAway = await sharedCalls().isMysqlAway();
  throw Object.assign(
    new Error(`A page's read was refused as ${result.code}.`),
    isMysqlAway && { digest: MYSQL_AWAY_DIGEST },
  );
}
