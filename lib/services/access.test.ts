import { afterAll, beforeAll, expect, it } from "vitest";
import { createTestShop, openTestContext, type TestContext } from "../../test/context";
import { members, passwordAttempts } from "../db/schema/accounts";
import type { ShopRef } from "../engine/types";
import { SESSION_COOKIE, type User } from "../stock/access/membership";
import { checkAccess } from "./access";
import { limitGuessing, MAX_ATTEMPTS_PER_ACCOUNT, MAX_ATTEMPTS_PER_ADDRESS } from "./auth/attempts";
import { createOwner } from "./auth/create-owner";
import { signIn } from "./auth/sessions";
import { ownerSetupToken } from "./auth/settings";
import { insertUser } from "./auth/users";
import { createOwnShop, listMemberShops } from "./shops/membership";
import { openShop } from "./shops/open-shop";

const password = "a long test password";
const person = (name) => ({ name, email: `${name}@example.com`, password });

let context: TestContext;
let earlyShop: ShopRef;
let claims: Awaited<ReturnType<typeof createOwner>>[];
let owner: User;
let other: User;

beforeAll(async () => {
  context = await openTestContext();
  earlyShop = (await createTestShop(context, "Made first")).shop;
  const [token] = await Promise.all([ownerSetupToken(context.home), ownerSetupToken(context.home)]);
  const guessed = await createOwner(context, { ...person("guesser"), token: "0".repeat(32) });
  claims = [
    guessed,
    ...(await Promise.all(["a", "b", "c"].map((name) => createOwner(context, { ...person(name), token })))),
  ];
  owner = claims.find(({ ok }) => ok).user;
  other = await insertUser(context.home, person("other"));
});
afterAll(() => context.close());

async function sessionOf({ email }) {
  const { sessionCookie } = await signIn(context, new Headers(), { email, password });
  return new Headers({ cookie: `${SESSION_COOKIE}=${encodeURIComponent(sessionCookie)}` });
}

async function answer(headers, shopId, role = "viewer") {
  const access = await checkAccess(context, { headers, shopId, role, reading: true });
  return access.ok ? access.seller.role : access.code;
}

it("makes one owner of all who race for the link, and then has no link", async () => {
  expect(claims[0].code).toBe("link_invalid");
  expect(claims.filter(({ ok }) => ok)).toHaveLength(1);
  expect(await ownerSetupToken(context.home)).toBeNull();
});

it("gives the owner the command line's shops, and neither simulations nor other people's", async () => {
  const simulation = await createTestShop(context, "Simulation", "simulation");
  const theirs = await createOwnShop(context, other, "Theirs", "real");
  const late = await createTestShop(context, "Made later");
  const session = await sessionOf(owner);
  const shopIds = [late.shop.id, simulation.shop.id, theirs.shop.id, `${late.shop.id}.0`, null];
  expect(await Promise.all(shopIds.map((id) => answer(session, id)))).toEqual(["owner", ...Array(4).fill("not_found")]);
  expect((await listMemberShops(context, owner)).map(({ name }) => name)).toEqual(["Made first", "Made later"]);
});

it("holds a member to their role, and shuts them out as soon as they are removed", async () => {
  const session = await sessionOf(other);
  expect(await answer(new Headers(), earlyShop.id)).toBe("unauthorized");
  expect(await answer(session, earlyShop.id)).toBe("not_found");
  await context.home.insert(members).values({ shopId: earlyShop.id, userId: other.id, role: "viewer" });
  expect([await answer(session, earlyShop.id), await answer(session, earlyShop.id, "staff")]).toEqual([
    "viewer",
    "forbidden",
  ]);
  await context.home.delete(members);
  expect(await answer(session, earlyShop.id)).toBe("not_found");
});

it("opens one demo shop for a person, whose kettles are free for a flash sale", async () => {
  await createOwnShop(context, other, "First", "real");
  const opened = await openShop(context, other, { name: "Demo", demo: true });
  expect(await openShop(context, other, { name: "Demo", demo: true })).toEqual(opened);
  const { seller } = await checkAccess(context, {
    headers: await sessionOf(other),
    shopId: opened.shopId,
    role: "owner",
  });
  const { skus } = await context.engine.readSkus(seller.shop, ["anniv-kettle", "mug-blue"]);
  expect([...skus.values()]).toMatchObject([
    { actual: 50, available: 50 },
    { actual: 40, available: 28, held: 4 },
  ]);
});

it("limits guesses that arrive together, by account and by address, until the window ends", async () => {
  const guess = (address, email) =>
    limitGuessing(context.home, { address, email }, async () => ({ ok: false, code: "checked" }));
  const checked = async (make) =>
    (await Promise.all(Array.from({ length: 40 }, (_, index) => make(index)))).filter(({ code }) => code === "checked");

  expect(await checked((index) => guess(`address ${index}`, owner.email))).toHaveLength(MAX_ATTEMPTS_PER_ACCOUNT);
  expect(await checked((index) => guess("one address", `${index}@example.com`))).toHaveLength(MAX_ATTEMPTS_PER_ADDRESS);
  const signInAsOwner = () => signIn(context, new Headers(), { email: owner.email, password });
  expect(await signInAsOwner()).toMatchObject({ code: "too_many_attempts" });
  await context.home.update(passwordAttempts).set({ resetsAtMs: Date.now() });
  expect(await signInAsOwner()).toMatchObject({ ok: true });
});

it("lets nobody open a shop who belongs to none, but for the installation's owner", async () => {
  const removed = await insertUser(context.home, person("removed"));
  expect(await openShop(context, removed, { name: "Mine", demo: false })).toEqual({ ok: false, code: "forbidden" });
  expect(await openShop(context, owner, { name: "Mine", demo: false })).toMatchObject({ ok: true });
});
