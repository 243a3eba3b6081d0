import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, tally, times } from "../../../test/trader";
import { signInLinks } from "../../db/schema/links";
import { limitGuessing, MAX_ATTEMPTS_PER_ACCOUNT } from "./attempts";
import { SESSION_COOKIE } from "./better-auth";
import { changePassword } from "./passwords";
import { signIn } from "./sessions";
import { createSignInLink, recoverAccount, SIGN_IN_LINK_MINUTES } from "./sign-in-link";
import { insertUser } from "./users";

const [OLD, NEW] = ["the old password", "the new password"];
let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());
afterEach(() => vi.useRealTimers());

const newAccount = async (email) => (await insertUser(context.db, { name: "Ann", email, password: OLD })).email;
const tokenFor = async (email) => new URL((await createSignInLink(context, email)).link).searchParams.get("token");
const recover = (token) => recoverAccount(context, { token, password: NEW });

async function lockOut(email) {
  for (let guess = 0; guess < MAX_ATTEMPTS_PER_ACCOUNT; guess++) {
    await limitGuessing(context.db, { address: email, email }, async () => ({ ok: false }));
  }
}

it("lets a sign-in link work once, even for an account that guessing has locked", async () => {
  const email = await newAccount("locked@example.com");
  await lockOut(email);
  const token = await tokenFor(email);
  expect(JSON.stringify(await context.db.select().from(signInLinks))).not.toContain(token);
  expect(tally(await times(3, () => recover(token)))).toEqual({ ok: 1, link_invalid: 2 });
  expect(codeOf(await signIn(context, new Headers(), { email, password: NEW }))).toBe("ok");
});

it("ends a sign-in link when a newer one is made, and when its time is up", async () => {
  const email = await newAccount("slow@example.com");
  const [older, newer] = [await tokenFor(email), await tokenFor(email)];
  expect(codeOf(await recover(older))).toBe("link_invalid");
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + SIGN_IN_LINK_MINUTES * 60_000 });
  expect(codeOf(await recover(newer))).toBe("link_invalid");
});

it("ends a sign-in link when the password is changed, and limits guesses at the current one", async () => {
  const email = await newAccount("careful@example.com");
  const { sessionCookie } = await signIn(context, new Headers(), { email, password: OLD });
  const headers = new Headers({ cookie: `${SESSION_COOKIE}=${encodeURIComponent(sessionCookie)}` });
  const token = await tokenFor(email);
  expect(codeOf(await changePassword(context, headers, { current: OLD, password: NEW }))).toBe("ok");
  expect(codeOf(await recover(token))).toBe("link_invalid");

  await lockOut(email);
  expect(codeOf(await changePassword(context, headers, { current: NEW, password: OLD }))).toBe("too_many_attempts");
});
