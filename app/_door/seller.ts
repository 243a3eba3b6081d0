// The one door from a browser to a service. Every server action, read route and page goes through it.
import { cookies, headers } from "next/headers";
import { notFound, redirect, unstable_rethrow } from "next/navigation";
import { getLocale, getTranslations } from "next-intl/server";
import { cache } from "react";
import type { z } from "zod";
import { checkAccess } from "@/lib/services/access";
import { findSignedInUser, PATH_HEADER } from "@/lib/services/auth/sessions";
import { type Context, sharedContext } from "@/lib/services/context";
import type { Seller } from "@/lib/services/shops/membership";
import type { Role, User } from "@/lib/stock/access/membership";
import { invalidRequest, type Refusal, UNAVAILABLE } from "@/lib/stock/results";
import { MYSQL_AWAY_DIGEST } from "./digests";
import { signInUrl } from "./sign-in-url";
import { issueInChinese } from "./word-issues";

export type Service<Command, Outcome, Who = Seller> = (
  context: Context,
  who: Who,
  command: Command,
) => Promise<Outcome>;

/** What Next gives a page, layout or route under /shops/[shopId]. */
export interface ShopParams {
  params: Promise<{ shopId: string }>;
}

export interface ShopPageProps extends ShopParams {
  searchParams: Promise<Record<string, string | string[] | undefined>>;
}

interface Input<Schema> {
  schema: Schema;
  input: unknown;
}

interface SellerRequest<Schema> extends Input<Schema> {
  shopId: unknown;
  /** The least role that may do this. */
  role: Role;
  /** Lets a seller who was already here through while MySQL is away. */
  reading?: boolean;
}

/** For server actions: `runAsSeller({ shopId, role: "staff", schema: ChangeStock, input }, changeStock)`. */
export function runAsSeller<Schema extends z.ZodType, Outcome>(
  { shopId, role, reading = false, ...input }: SellerRequest<Schema>,
  service: Service<z.output<Schema>, Outcome>,
): Promise<Outcome | Refusal> {
  return answerFailures(async (context) => {
    const access = await accessOf(shopId, role, reading);
    return access.ok ? withParsed(input, (command) => service(context, access.seller, command)) : access;
  });
}

/** For what a signed-in person does outside any shop. */
export function runAsUser<Schema extends z.ZodType, Outcome>(
  input: Input<Schema>,
  service: Service<z.output<Schema>, Outcome, User>,
): Promise<Outcome | Refusal> {
  return answerFailures(async (context): Promise<Outcome | Refusal> => {
    const user = await currentUser();
    return user ? withParsed(input, (command) => service(context, user, command)) : { ok: false, code: "unauthorized" };
  });
}

/** For signing in, and for one-time links. */
export function runAsStranger<Schema extends z.ZodType, Outcome>(
  input: Input<Schema>,
  service: Service<z.output<Schema>, Outcome, Headers>,
): Promise<Outcome | Refusal> {
  return answerFailures((context) =>
    withParsed(input, async (command) => service(context, await requestHeaders(), command)),
  );
}

/** For pages. A layout's check does not cover them, since Next may render a page alone. */
export async function requireSeller(shopId: string, role: Role = "viewer"): Promise<Seller> {
  const access = await forPage(() => accessOf(shopId, role, true));
  if (access.ok) return access.seller;
  return access.code === "unauthorized" ? redirect(signInUrl((await headers()).get(PATH_HEADER))) : notFound();
}

export async function requireUser(): Promise<User> {
  return (await currentUser()) ?? redirect("/sign-in");
}

export async function currentUser(): Promise<User | undefined> {
  const sent = await requestHeaders();
  return forPage((context) => findSignedInUser(context, sent));
}

/** For what a page cannot do without. Where MySQL is the cause of a failure, the error page can then say so. */
export async function forPage<Value>(read: (context: Context) => Promise<Value>): Promise<Value> {
  try {
    return await read(sharedContext());
  } catch (error) {
    unstable_rethrow(error);
    if ((await sharedContext().engine.health()).mysqlMs !== null) throw error;
    // The digest is all of an error that Next lets a browser see.
    throw Object.assign(new Error("MySQL is not answering."), { digest: MYSQL_AWAY_DIGEST });
  }
}

/** Cached, so that a layout, its page and the page's reads ask MySQL once between them. */
const accessOf = cache(async (shopId: unknown, role: Role, reading: boolean) => {
  const sent = await requestHeaders();
  return checkAccess(sharedContext(), { headers: sent, shopId, role, reading });
});

/** In the render that follows an action, only `cookies()` knows of a cookie which that action set. */
export async function requestHeaders(): Promise<Headers> {
  const sent = new Headers(await headers());
  sent.set("cookie", (await cookies()).toString());
  return sent;
}

async function withParsed<Schema extends z.ZodType, Outcome>(
  { schema, input }: Input<Schema>,
  run: (command: z.output<Schema>) => Promise<Outcome>,
): Promise<Outcome | Refusal> {
  const parsed = schema.safeParse(input);
  if (parsed.success) return run(parsed.data);
  const { issues } = parsed.error;
  if (!(await getLocale()).startsWith("zh")) return invalidRequest(issues);
  const t = await getTranslations("refusals.rule");
  return invalidRequest(issues.map((issue) => issueInChinese(issue, (rule, max) => t(rule, { max }))));
}

/** After a throw the outcome is unknown, which is what `unavailable` says. */
async function answerFailures<Outcome>(run: (context: Context) => Promise<Outcome>): Promise<Outcome | Refusal> {
  const context = sharedContext();
  try {
    return await run(context);
  } catch (error) {
    unstable_rethrow(error);
    // Drizzle's wrapper lists the query's parameters, which may be secret.
    const err = error instanceof Error ? (error.cause ?? error) : error;
    // An outage would otherwise be logged again by every poll.
    void context.engine.health().then(({ cause }) => {
      if (!cause) context.log.error({ err }, "A dashboard request failed");
    });
    return UNAVAILABLE;
  }
}
