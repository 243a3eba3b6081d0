import { afterAll, afterEach, beforeAll, expect, it, vi } from "vitest";
import { openTestContext, type TestContext } from "../../../test/context";
import { codeOf, tally, times } from "../../../test/trader";
import { users } from "../../db/schema/accounts";
import { invitations } from "../../db/schema/links";
import { DAY_MS } from "../../stock/limits";
import { setAccountDisabled } from "../auth/disable-account";
import { createOwnShop, findSeller } from "../shops/membership";
import { invite, revokeInvitation } from "./invitations";
import { joinAsNewUser, joinShop } from "./join";
import { changeRole, leaveShop, removeMember } from "./members";
import { readTeam } from "./read-team";

let context: TestContext;
beforeAll(async () => {
  context = await openTestContext();
});
afterAll(() => context.close());
afterEach(() => vi.useRealTimers());

/** Without a password, whose hash is slow. */
async function newUser() {
  const id = crypto.randomUUID();
  const user = { id, name: "Someone", email: `${id}@example.com` };
  await context.home.insert(users).values({ ...user, createdAt: new Date(), updatedAt: new Date() });
  return user;
}

const newOwner = async () => createOwnShop(context, await newUser(), "Shop", "real");
const linkFrom = async (owner, role = "staff") => ({
  token: (await invite(context, owner, { name: "A", role })).token,
});
const rolesIn = async (seller) => (await readTeam(context, seller)).members.map(({ role }) => role).sort();

async function addMember(owner, role) {
  const user = await newUser();
  await joinShop(context, user, await linkFrom(owner, role));
  return findSeller(context, user, owner.shop.id);
}

it("admits one of those who race for a link, and stores no token", async () => {
  const owner = await newOwner();
  const link = await linkFrom(owner, "viewer");
  expect(JSON.stringify(await context.home.select().from(invitations))).not.toContain(link.token);
  const racers = await times(5, newUser);
  expect(tally(await Promise.all(racers.map((user) => joinShop(context, user, link))))).toEqual({
    ok: 1,
    link_invalid: 4,
  });
  expect(await rolesIn(owner)).toEqual(["owner", "viewer"]);
});

it("makes no account for a dead link, and keeps a link that met a known email or a member", async () => {
  const owner = await newOwner();
  const link = await linkFrom(owner, "viewer");
  const person = { name: "Ann", email: "ann@example.com", password: "a long password" };
  expect(codeOf(await joinAsNewUser(context, { ...person, token: "guess" }))).toBe("link_invalid");
  expect(codeOf(await joinAsNewUser(context, { ...person, ...link, email: owner.user.email }))).toBe("email_taken");
  expect(codeOf(await joinShop(context, owner.user, link))).toBe("ok");
  expect(codeOf(await joinAsNewUser(context, { ...person, ...link }))).toBe("ok");
  expect(await rolesIn(owner)).toEqual(["owner", "viewer"]);
});

it("ends a link after seven days", async () => {
  const owner = await newOwner();
  const [early, late] = [await linkFrom(owner), await linkFrom(owner)];
  vi.useFakeTimers({ toFake: ["Date"], now: Date.now() + 6.9 * DAY_MS });
  expect(codeOf(await joinShop(context, await newUser(), early))).toBe("ok");
  vi.setSystemTime(Date.now() + 0.1 * DAY_MS);
  expect(codeOf(await joinShop(context, await newUser(), late))).toBe("link_invalid");
  expect((await readTeam(context, owner)).invitations).toEqual([]);
});

it("tells an owner who revokes too late", async () => {
  const owner = await newOwner();
  const link = await linkFrom(owner);
  const [{ id }] = (await readTeam(context, owner)).invitations;
  await joinShop(context, await newUser(), link);
  expect(codeOf(await revokeInvitation(context, owner, { id }))).toBe("invitation_used");
});

it.each([
  ["removed", (owner, userId) => removeMember(context, owner, { userId })],
  ["demoted", (owner, userId) => changeRole(context, owner, { userId, role: "staff" })],
])("leaves an owner who is %s no link to come back by", async (_, depose) => {
  const owner = await newOwner();
  const partner = await addMember(owner, "owner");
  const link = await linkFrom(partner, "owner");
  await depose(owner, partner.user.id);
  expect(codeOf(await joinShop(context, await newUser(), link))).toBe("link_invalid");
  // As from a request that had passed the door a moment before.
  expect(codeOf(await invite(context, partner, { name: "Me", role: "owner" }))).toBe("forbidden");
});

it("keeps an owner, also when all owners go at once", async () => {
  const first = await newOwner();
  const staff = await addMember(first, "staff");
  expect(codeOf(await leaveShop(context, first))).toBe("last_owner");
  expect(codeOf(await removeMember(context, first, { userId: first.user.id }))).toBe("last_owner");
  expect(codeOf(await changeRole(context, first, { userId: first.user.id, role: "staff" }))).toBe("last_owner");

  const owners = [first, await addMember(first, "owner"), await addMember(first, "owner")];
  expect(tally(await Promise.all(owners.map((owner) => leaveShop(context, owner))))).toEqual({ ok: 2, last_owner: 1 });
  expect(await rolesIn(staff)).toEqual(["owner", "staff"]);
});

it("lets an owner touch no other shop's members or invitations, and shows invitations to owners alone", async () => {
  const [owner, outsider] = [await newOwner(), await newOwner()];
  const staff = await addMember(owner, "staff");
  await linkFrom(owner);
  const before = await readTeam(context, owner);
  const userId = staff.user.id;
  const tries = [
    await changeRole(context, outsider, { userId, role: "viewer" }),
    await removeMember(context, outsider, { userId }),
    await revokeInvitation(context, outsider, { id: before.invitations[0].id }),
  ];
  expect(tally(tries)).toEqual({ not_found: 3 });
  expect(await readTeam(context, owner)).toEqual(before);
  expect((await readTeam(context, staff)).invitations).toEqual([]);
});

it("marks a member whose account is disabled", async () => {
  const owner = await newOwner();
  const { user } = await addMember(owner, "staff");
  await setAccountDisabled(context, user.email, true);
  const { members } = await readTeam(context, owner);
  expect(members.filter(({ disabled }) => disabled).map(({ id }) => id)).toEqual([user.id]);
});
