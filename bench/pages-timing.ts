import { createOwner } from "../lib/services/auth/create-owner";
import { signIn } from "../lib/services/auth/sessions";
import { ownerSetupToken } from "../lib/services/auth/settings";
import type { Context } from "../lib/services/context";
import { SESSION_COOKIE } from "../lib/stock/access/membership";

const TIMED_REQUESTS = 5;

export async function ownerCookie(context: Context): Promise<string> {
  const owner = { name: "Owner", email: "owner@example.com", password: "only for a benchmark" };
  await createOwner(context, { ...owner, token: (await ownerSetupToken(context.home)) ?? "" });
  const session = await signIn(context, new Headers(), owner);
  if (!session.ok) throw new Error(`Signing in gave ${session.code}.`);
  return `${SESSION_COOKIE}=${encodeURIComponent(session.sessionCookie)}`;
}

/** Milliseconds to the answer's last byte, fastest first. The first request, which finds the caches cold, stands apart. */
export async function time(
  url: string,
  cookie: string,
  proof: string,
  apiKey?: string,
): Promise<number[] & { firstMs: number }> {
  const headers = { cookie, ...(apiKey && { authorization: `Bearer ${apiKey}` }) };
  const times: number[] = [];
  for (let request = 0; request <= TIMED_REQUESTS; request++) {
    const startMs = performance.now();
    const body = await (await fetch(url, { headers })).text();
    times.push(performance.now() - startMs);
    if (request > 0 && !body.includes(proof)) throw new Error(`${url} does not show ${proof}`);
  }
  const [firstMs = 0, ...later] = times;
  return Object.assign(
    later.sort((a, b) => a - b),
    { firstMs },
  );
}

/** A row of a benchmark's table. */
export function compare(inSmall: number[], inLarge: number[]): Record<string, number> {
  return {
    "small: median ms": Math.round(median(inSmall)),
    "large: median ms": Math.round(median(inLarge)),
    "large: slowest ms": Math.round(Math.max(...inLarge)),
    "large ÷ small": Number((median(inLarge) / median(inSmall)).toFixed(1)),
  };
}

function median(times: number[]): number {
  return times[times.length >> 1] as number;
}
