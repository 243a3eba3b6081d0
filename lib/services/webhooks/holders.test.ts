import { eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, inject, it, onTestFinished } from "vitest";
import { callWith, openApiShop, startApi } from "../../../test/api";
import { startReceiver } from "../../../test/receiver";
import { environmentOfServer } from "../../../test/second-server";
import { runStockade } from "../../../test/stockade";
import { codeOf, times } from "../../../test/trader";
import { members, users } from "../../db/schema/accounts";
import { webhooks } from "../../db/schema/webhooks";
import { withOwnConnection } from "../../runtime/database";
import type { RunningServer } from "../../runtime/server";
import { setAccountDisabled } from "../auth/disable-account";
import { createKey } from "../keys/create-key";
import { revokeKey } from "../keys/revoke-key";
import { findSeller } from "../shops/membership";
import { changeRole, leaveShop, removeMember } from "../team/members";
import { afterFailure, IN_GOOD_STANDING, recordAttempts } from "./attempts";
import { createWebhook } from "./create-webhook";
import { resumeWebhook, rotateSecret } from "./manage-webhook";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi({ WEBHOOK_ALLOW: "127.0.0.1" });
});
afterAll(() => server.close());

const idsOf = ({ pausedWebhooks }) => pausedWebhooks.map(({ id }) => id);

async function openShop() {
  const { context } = server;
  const [{ call, shopId }, receiver] = await Promise.all([openApiShop(server, { MUG: 100 }), startReceiver()]);
  onTestFinished(receiver.close);
  const owner = { shop: { id: Number(shopId) } };
  const hook = (id) => ({ id, url: `${receiver.url}/${id}`, types: ["order.held"] });
  return {
    call,
    shopId,
    hook,
    order: (id) => call("POST /orders", { id, lines: [{ sku: "MUG", quantity: 1 }] }),
    heard: (id) =>
      receiver.messages.filter(({ path }) => path === `/${id}`).flatMap(({ items }) => items.map((e) => e.orderId)),
    listed: async (id) => (await call("GET /webhooks")).body.items.find((each) => each.id === id),
    async newKey(name = "Script") {
      const { id, apiKey } = await createKey(context, owner, { name, access: "write" });
      return { id, call: callWith(server.url, apiKey), revoke: () => revokeKey(context, owner, { id }) };
    },
    async newOwner() {
      const id = crypto.randomUUID();
      const user = { id, name: "Someone", email: `${id}@example.com` };
      await context.home.insert(users).values({ ...user, createdAt: new Date(), updatedAt: new Date() });
      await context.home.insert(members).values({ shopId: owner.shop.id, userId: id, role: "owner" });
      return findSeller(context, user, owner.shop.id);
    },
  };
}

it("pauses a revoked key's webhooks and no others, until someone takes them over", async () => {
  const { call, shopId, hook, order, heard, listed, newKey } = await openShop();
  const [leaked, namesake] = [await newKey(), await newKey()];
  await leaked.call("POST /webhooks", hook("leak"));
  await namesake.call("POST /webhooks", hook("kept"));
  // Neither of these makes it the caller's.
  await call("POST /webhooks/leak/resume");
  await call("POST /webhooks/leak/secret", { id: "1" });

  const env = { ...environmentOfServer(server), REDIS_URL: inject("redisUrl") };
  const { stdout } = await runStockade(env, ["key", "revoke", `${leaked.id}`, "--shop", shopId]);
  for (const id of ["a", "b"]) {
    await order(id);
    await expect.poll(() => heard("kept")).toContain(id);
  }
  expect(heard("leak")).toEqual([]);
  expect(stdout).toMatch(/are paused.*\/leak$/s);
  expect(idsOf(await leaked.revoke())).toEqual(["leak"]);
  expect(await listed("leak")).toMatchObject({
    status: "paused",
    pausedBy: "key_revoked",
    belongsTo: "key:Script",
    secretExposed: false,
  });

  const heir = await newKey("Heir");
  await heir.call("POST /webhooks/leak/resume");
  await expect.poll(() => heard("leak")).toEqual(["a", "b"]);
  expect(await listed("leak")).toMatchObject({ status: "active", pausedBy: null, belongsTo: "key:Heir" });
  expect([idsOf(await leaked.revoke()), idsOf(await heir.revoke())]).toEqual([[], ["leak"]]);
});

it("stays paused through what is recorded of a batch that was under way", async () => {
  const { home } = server.context;
  const { hook, listed, newKey } = await openShop();
  const key = await newKey();
  await key.call("POST /webhooks", hook("slow"));
  await key.revoke();
  const [row] = await home.select().from(webhooks).where(eq(webhooks.id, "slow"));
  for (const standing of [IN_GOOD_STANDING, afterFailure(row, { status: 500 }, 0)]) {
    await recordAttempts(home, row.key, [], () => standing);
    expect((await listed("slow")).status).toBe("paused");
  }
});

it("makes no webhook for a key whose revocation is about to commit", async () => {
  const { hook, listed, newKey } = await openShop();
  const key = await newKey();
  const answer = await withOwnConnection(server.context.databaseUrl, async (connection) => {
    await connection.beginTransaction();
    await connection.query("UPDATE api_keys SET revoked_at_ms = 1 WHERE id = ?", [key.id]);
    let isAnswered = false;
    const made = key.call("POST /webhooks", hook("late")).finally(() => {
      isAnswered = true;
    });
    const waiting =
      "SELECT 1 FROM information_schema.processlist WHERE db = DATABASE() AND info LIKE '%api_keys%for update'";
    await expect.poll(async () => isAnswered || (await connection.query(waiting))[0].length > 0).toBe(true);
    await connection.commit();
    return made;
  });
  expect([answer.status, await listed("late")]).toEqual([401, undefined]);
});

it.each([
  ["removed", (stays, goes) => removeMember(server.context, stays, { userId: goes.user.id })],
  ["made staff", (stays, goes) => changeRole(server.context, stays, { userId: goes.user.id, role: "staff" })],
  ["gone of their own accord", (_stays, goes) => leaveShop(server.context, goes)],
  ["disabled", (_stays, goes) => setAccountDisabled(server.context, goes.user.email, true)],
])("pauses the webhooks of an owner who is %s, however many they are making", async (_how, end) => {
  const { context } = server;
  const { call, hook, listed, newOwner } = await openShop();
  const [stays, goes] = [await newOwner(), await newOwner()];
  await createWebhook(context, stays, hook("kept"));
  await createWebhook(context, goes, hook("first"));
  await rotateSecret(context, goes, { id: "kept", requestId: "1" });
  const [ended] = await Promise.all([end(stays, goes), times(6, (n) => createWebhook(context, goes, hook(`${n}`)))]);

  const theirs = (await call("GET /webhooks")).body.items.filter(({ id }) => id !== "kept");
  expect(new Set(theirs.map(({ status }) => status))).toEqual(new Set(["paused"]));
  expect(idsOf(ended).sort()).toEqual(theirs.map(({ id }) => id).sort());
  expect(theirs[0]).toMatchObject({ pausedBy: "owner_removed", belongsTo: goes.actor, secretExposed: true });
  expect(await listed("kept")).toMatchObject({ status: "active", secretExposed: true });
  expect(codeOf(await resumeWebhook(context, goes, { id: "first" }))).toBe("forbidden");

  await resumeWebhook(context, stays, { id: "first" });
  await rotateSecret(context, stays, { id: "first", requestId: "1" });
  expect(await listed("first")).toMatchObject({ status: "active", belongsTo: stays.actor, secretExposed: false });
});

it("pauses nothing of an owner who stays one, or in their other shops", async () => {
  const { context } = server;
  const [here, there] = [await openShop(), await openShop()];
  const [stays, goes] = [await here.newOwner(), await here.newOwner()];
  await context.home.insert(members).values({ shopId: Number(there.shopId), userId: goes.user.id, role: "owner" });
  await createWebhook(context, goes, here.hook("here"));
  await createWebhook(context, await findSeller(context, goes.user, Number(there.shopId)), there.hook("there"));
  expect(idsOf(await changeRole(context, stays, { userId: goes.user.id, role: "owner" }))).toEqual([]);
  expect(idsOf(await leaveShop(context, goes))).toEqual(["here"]);
  expect((await there.listed("there")).status).toBe("active");
});
