import { eq } from "drizzle-orm";
import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { environmentOf } from "../../../test/databases";
import { parseResult, runStockade } from "../../../test/stockade";
import { codeOf, tally, times } from "../../../test/trader";
import { sessions } from "../../db/schema/accounts";
import { invitations, signInLinks } from "../../db/schema/links";
import { BROWSER_COOKIE, SESSION_COOKIE } from "../../stock/access/membership";
import { createOwnShop } from "../shops/membership";
import { CLIENT_ADDRESS_HEADER, limitGuessing, MAX_ATTEMPTS_PER_ACCOUNT, MAX_ATTEMPTS_PER_ADDRESS } from "./attempts";
import { changePassword } from "./passwords";
import { findSignedInUser, signIn } from "./sessions";
import { createSignInLink, recoverAccount, SIGN_IN_LINK_MINUTES } from "./sign-in-link";
import { insertUser } from "./users";

const [OLD, NEW] = ["the old password", "the new password"];
let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());
afterEach(() => vi.useRealTimers());

const newAccount = async (email) => (await insertUser(context.home, { name: "Ann", email, password: OLD })).email;
const tokenFor = async (email) => new URL((await createSignInLink(context, email)).link).searchParams.get("token");
const recover = (token) => recoverAccount(context, { token, password: NEW });

async function lockOut(email) {
  for (let guess = 0; guess < MAX_ATTEMPTS_PER_ACCOUNT; guess++) {
    await limitGuessing(context.home, { address: email, email }, async () => ({ ok: false }));
  }
}

it("lets a sign-in link work once, even for an account that guessing has locked", async () => {
  const email = await newAccount("locked@example.com");
  await lockOut(email);
  const token = await tokenFor(email);
  expect(JSON.stringify(await context.home.select().from(signInLinks))).not.toContain(token);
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
  expect(codeOf(await changePassword(context, { headers }, { current: OLD, password: NEW }))).toBe("ok");
  expect(codeOf(await recover(token))).toBe("link_invalid");

  await lockOut(email);
  const guess = () => changePassword(context, { headers }, { current: OLD, password: OLD });
  expect(tally(await times(MAX_ATTEMPTS_PER_ACCOUNT + 1, guess))).toEqual({
    wrong_password: MAX_ATTEMPTS_PER_ACCOUNT,
    too_many_attempts: 1,
  });
});

/** Signs in from one address, and keeps its cookies as a browser does. */
function browserAt(address) {
  const headers = new Headers({ [CLIENT_ADDRESS_HEADER]: address });
  async function tryPassword(email, password = OLD) {
    const result = await signIn(context, headers, { email, password });
    const session = `${SESSION_COOKIE}=${encodeURIComponent(result.sessionCookie)}`;
    if (result.ok) headers.set("cookie", `${session}; ${BROWSER_COOKIE}=${result.browserCookie}`);
    return codeOf(result);
  }
  return { headers, tryPassword };
}

it("lets no stranger lock out a browser that has signed in before, and still limits that browser", async () => {
  const [ann, bo] = [await newAccount("ann@example.com"), await newAccount("bo@example.com")];
  const [shared, bos] = [browserAt("office"), browserAt("office")];
  for (const email of [ann, bo]) await shared.tryPassword(email);
  await bos.tryPassword(bo);
  await times(MAX_ATTEMPTS_PER_ADDRESS + 1, () =>
    limitGuessing(context.home, { address: "office", email: ann }, async () => ({ ok: false })),
  );

  expect([await shared.tryPassword(ann), await shared.tryPassword(bo)]).toEqual(["ok", "ok"]);
  expect(await bos.tryPassword(ann)).toBe("too_many_attempts");
  const guesses = await times(MAX_ATTEMPTS_PER_ACCOUNT + 1, () => shared.tryPassword(bo, "a guess"));
  expect(guesses.filter((code) => code === "too_many_attempts")).toHaveLength(1);
  expect(await bos.tryPassword(bo)).toBe("ok");
});

it("forgets the other browsers when the password is changed", async () => {
  const email = await newAccount("robbed@example.com");
  const [mine, thiefs] = [browserAt("home"), browserAt("elsewhere")];
  for (const browser of [mine, thiefs]) await browser.tryPassword(email);
  await changePassword(context, mine, { current: OLD, password: NEW });
  await lockOut(email);
  expect([await mine.tryPassword(email, NEW), await thiefs.tryPassword(email)]).toEqual(["ok", "too_many_attempts"]);
});

it("disables an account from the command line, with all its ways in, and enables it again", async () => {
  const email = await newAccount("left@example.com");
  const browser = browserAt("home");
  await browser.tryPassword(email);
  const seller = await createOwnShop(context, await findSignedInUser(context, browser.headers), "Shop", "real");
  const invitation = { shopId: seller.shop.id, digest: "a", name: "", role: "owner", expiresAtMs: Date.now() + 60_000 };
  await context.home.insert(invitations).values({ ...invitation, invitedBy: seller.user.id });
  const token = await tokenFor(email);
  const env = { ...environmentOf(context.databases), REDIS_URL: context.redisUrl };
  const account = (verb, email) => runStockade(env, ["account", verb, "--email", email, "--json"]);

  expect(parseResult(await account("disable", "LEFT@example.com"))).toEqual({
    email,
    disabled: true,
    pausedWebhooks: [],
  });
  expect(await findSignedInUser(context, browser.headers)).toBeUndefined();
  expect([await browser.tryPassword(email), codeOf(await recover(token))]).toEqual([
    "wrong_credentials",
    "link_invalid",
  ]);
  expect(await context.home.$count(sessions, eq(sessions.userId, seller.user.id))).toBe(0);
  expect(await context.home.$count(invitations)).toBe(0);
  await expect(tokenFor(email)).rejects.toThrow("is disabled");

  expect(await account("enable", "nobody@example.com")).toMatchObject({ exitCode: 1 });
  await account("enable", email);
  expect(await browser.tryPassword(email)).toBe("ok");
});
