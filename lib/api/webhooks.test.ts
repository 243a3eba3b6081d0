import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { eq } from "drizzle-orm";
import { execa } from "execa";
import { Webhook } from "standardwebhooks";
import { afterAll, beforeAll, expect, it, onTestFinished } from "vitest";
import { callWith, openApiShop, startApi } from "../../test/api";
import { freePort } from "../../test/free-port";
import { startReceiver } from "../../test/receiver";
import { environmentOfServer } from "../../test/second-server";
import { webhooks } from "../db/schema/webhooks";
import { PACKAGE_ROOT } from "../runtime/paths";
import type { RunningServer } from "../runtime/server";
import { createKey } from "../services/keys/create-key";
import { DAY_MS } from "../stock/limits";

const ALLOWED = { WEBHOOK_ALLOW: "127.0.0.1" };
const PATIENTLY = { timeout: 30_000 };

let server: RunningServer;
beforeAll(async () => {
  server = await startApi(ALLOWED);
});
afterAll(() => server.close());

const order = (call, id) => call("POST /orders", { id, lines: [{ sku: "MUG", quantity: 1 }] });
const eventsOf = ({ messages }) => messages.flatMap(({ items }) => items);
const listed = async (call, id) => (await call("GET /webhooks")).body.items.find((each) => each.id === id);
const verify = (secret, { body, headers }) => new Webhook(secret).verify(body, headers);

async function addWebhook(call, { answer, ...more } = {}) {
  const receiver = await startReceiver(answer);
  onTestFinished(receiver.close);
  const { status, body } = await call("POST /webhooks", { url: `${receiver.url}/in?from=stockade`, ...more });
  expect(status).toBe(201);
  return { ...body, receiver };
}

it.concurrent("posts the feed from now on, signed, in order and once, while another receiver hangs", async (test) => {
  const own = await startApi(ALLOWED);
  const second = await startApi({ ...ALLOWED, ...environmentOfServer(own) });
  const receivers = await Promise.all([startReceiver(() => {}), startReceiver(), startReceiver()]);
  test.onTestFinished(async () => {
    await Promise.all([own.close(), second.close()]);
    for (const each of receivers) each.close();
  });
  const [hanging, all, some] = receivers;
  const { call } = await openApiShop(own, { MUG: 130 });
  const { nextCursor } = (await call("GET /events?after=now")).body;
  await call("POST /webhooks", { url: hanging.url });
  const { secret, id } = (await call("POST /webhooks", { url: all.url })).body;
  await call("POST /webhooks", { url: some.url, types: ["stock.out", "stock.low"] });
  await Promise.all(Array.from({ length: 130 }, (_, n) => order(call, `订单 ${n}`)));

  const feed = (await call(`GET /events?after=${nextCursor}&limit=1000`)).body.items;
  await test.expect.poll(() => eventsOf(all), PATIENTLY).toEqual(feed);
  await test.expect.poll(() => eventsOf(some).map(({ type }) => type), PATIENTLY).toEqual(["stock.low", "stock.out"]);
  for (const message of all.messages) expect(verify(secret, message).items.length).toBeLessThanOrEqual(100);
  await test.expect.poll(() => listed(call, id), PATIENTLY).toMatchObject({ status: "active", lagSeconds: 0 });
  expect(hanging.messages).toHaveLength(1);
  expect(JSON.stringify((await call("GET /webhooks")).body)).not.toContain("whsec_");
});

it.concurrent("sends a batch that was not confirmed again, as the same message, after a restart", async (test) => {
  const first = await startApi(ALLOWED);
  const receiver = await startReceiver(() => {});
  test.onTestFinished(receiver.close);
  const { call, apiKey } = await openApiShop(first, { MUG: 100 });
  await call("POST /webhooks", { url: receiver.url, types: ["order.held"] });
  await order(call, "a");
  await test.expect.poll(() => receiver.messages.length, PATIENTLY).toBe(1);
  await order(call, "b");
  await first.close();

  receiver.answer = 200;
  const second = await startApi({ ...ALLOWED, ...environmentOfServer(first) });
  test.onTestFinished(second.close);
  await test.expect.poll(() => eventsOf(receiver).map(({ orderId }) => orderId), PATIENTLY).toEqual(["a", "a", "b"]);
  expect(receiver.messages[1].headers["webhook-id"]).toBe(receiver.messages[0].headers["webhook-id"]);
  const outcomes = async () =>
    (await callWith(second.url, apiKey)("GET /webhooks")).body.items[0].attempts.map(({ outcome }) => outcome);
  await test.expect.poll(outcomes, PATIENTLY).toEqual(["delivered", "delivered"]);
});

it("retries, pauses after five days with its place kept, and resumes from there", async () => {
  const { call } = await openApiShop(server, { MUG: 100 });
  const { id, receiver } = await addWebhook(call, { answer: 500, types: ["order.held"] });
  await order(call, "a");
  const attempts = expect.arrayContaining([expect.objectContaining({ outcome: "rejected", status: 500, events: 1 })]);
  await expect.poll(() => listed(call, id), PATIENTLY).toMatchObject({ status: "failing", attempts });
  await order(call, "b");
  const daysLater = { waitedMs: 5 * DAY_MS, dueAtMs: 0 };
  await server.context.home.update(webhooks).set(daysLater).where(eq(webhooks.id, id));
  await expect
    .poll(() => listed(call, id), PATIENTLY)
    .toMatchObject({ status: "paused", pausedBy: "receiver", nextAttemptAt: null });
  expect((await listed(call, id)).lagSeconds).toBeGreaterThan(0);
  expect(new Set(receiver.messages.map(({ headers, body }) => headers["webhook-id"] + body)).size).toBe(1);

  Object.assign(receiver, { answer: 200, messages: [] });
  expect((await call(`POST /webhooks/${id}/test`)).body).toMatchObject({ outcome: "delivered", events: 0 });
  expect((await listed(call, id)).status).toBe("paused");
  expect((await call(`POST /webhooks/${id}/resume`)).status).toBe(204);
  await expect.poll(() => eventsOf(receiver).map(({ orderId }) => orderId), PATIENTLY).toEqual(["a", "b"]);
  await expect.poll(() => listed(call, id), PATIENTLY).toMatchObject({ status: "active", lagSeconds: 0 });
});

it("waits as long as a receiver asks, unless it is told to try now", async () => {
  const { call } = await openApiShop(server, { MUG: 100 });
  const answer = (response) => response.writeHead(429, { "retry-after": "7200" }).end();
  const { id, receiver } = await addWebhook(call, { answer });
  await order(call, "a");
  await expect.poll(() => listed(call, id), PATIENTLY).toMatchObject({ status: "failing" });
  const { nextAttemptAt, attempts } = await listed(call, id);
  expect(Date.parse(nextAttemptAt) - Date.parse(attempts[0].at)).toBeGreaterThanOrEqual(7_200_000);
  receiver.answer = 204;
  await call(`POST /webhooks/${id}/resume`);
  await expect.poll(() => listed(call, id), PATIENTLY).toMatchObject({ status: "active", lagSeconds: 0 });
});

it("signs with both secrets for a day after a rotation, and makes each secret once", async () => {
  const { call } = await openApiShop(server);
  const { id, secret, receiver } = await addWebhook(call, { id: "mine" });
  const again = (path) => call("POST /webhooks", { id, url: receiver.url + path });
  expect(await again("/in?from=stockade")).toMatchObject({ status: 200, body: { id, secret } });
  expect((await again("/other")).body.code).toBe("id_reused");

  const rotate = async () => (await call(`POST /webhooks/${id}/secret`, { id: "first" })).body.secret;
  const newSecret = await rotate();
  expect([newSecret === secret, await rotate()]).toEqual([false, newSecret]);
  expect((await again("/in?from=stockade")).body.code).toBe("id_reused");
  await call(`POST /webhooks/${id}/test`);
  for (const each of [secret, newSecret]) expect(verify(each, receiver.messages[0])).toEqual({ items: [] });
  await server.context.home.update(webhooks).set({ oldSecretEndsAtMs: Date.now() }).where(eq(webhooks.id, id));
  await call(`POST /webhooks/${id}/test`);
  expect(() => verify(secret, receiver.messages[1])).toThrow("No matching signature");
  expect(verify(newSecret, receiver.messages[1])).toEqual({ items: [] });
});

it("stops calling a webhook that is deleted", async () => {
  const { call } = await openApiShop(server, { MUG: 100 });
  const [deleted, kept] = [await addWebhook(call), await addWebhook(call)];
  await order(call, "a");
  await expect.poll(() => deleted.receiver.messages.length, PATIENTLY).toBe(1);
  for (const status of [204, 404]) expect((await call(`DELETE /webhooks/${deleted.id}`)).status).toBe(status);
  await order(call, "b");
  await expect.poll(() => eventsOf(kept.receiver).length, PATIENTLY).toBe(4);
  expect(deleted.receiver.messages).toHaveLength(1);
});

it("refuses a wrong address, an eleventh webhook, a lesser key and another shop", async () => {
  const [{ call, shopId }, other] = [await openApiShop(server), await openApiShop(server)];
  const { id, receiver } = await addWebhook(call);
  const { url } = receiver;
  const wrong = [
    url.replace("http", "ftp"),
    url.slice(7),
    url.replace("//", "//me:pw@"),
    `${url}/${"x".repeat(2_000)}`,
  ];
  for (const each of wrong) expect((await call("POST /webhooks", { url: each })).body.issues[0].path).toBe("url");
  expect((await call("POST /webhooks", { url: url.replace("127.0.0.1", "127.0.0.2") })).body.detail).toContain(
    "WEBHOOK_ALLOW",
  );
  for (const types of [[], ["order.lost"]]) expect((await call("POST /webhooks", { url, types })).status).toBe(400);
  const racing = await Promise.all(Array.from({ length: 12 }, () => call("POST /webhooks", { url })));
  expect(racing.filter(({ status }) => status === 201)).toHaveLength(9);

  const onOne = [`POST /webhooks/${id}/test`, `POST /webhooks/${id}/resume`, `DELETE /webhooks/${id}`];
  for (const access of ["read", "orders"]) {
    const { apiKey } = await createKey(server.context, { shop: { id: Number(shopId) } }, { name: access, access });
    for (const request of ["GET /webhooks", "POST /webhooks", ...onOne]) {
      expect((await callWith(server.url, apiKey)(request)).status).toBe(403);
    }
  }
  for (const request of onOne) expect((await other.call(request)).status).toBe(404);
  expect((await other.call(`POST /webhooks/${id}/secret`, { id: "1" })).status).toBe(404);
  expect((await other.call("GET /webhooks")).body.items).toEqual([]);
  expect(receiver.connections).toBe(0);
});

it("is received by the manual's receiver, which drops a repeat and refuses a forgery", async () => {
  const manual = await readFile(join(PACKAGE_ROOT, "docs/webhooks.md"), "utf8");
  const { call } = await openApiShop(server, { MUG: 100 });
  const { secret, receiver } = await addWebhook(call, { types: ["order.held"] });
  await order(call, "a");
  await expect.poll(() => receiver.messages.length, PATIENTLY).toBe(1);
  const [{ body, headers }] = receiver.messages;

  const port = await freePort();
  const program = execa(process.execPath, ["--input-type=module"], {
    input: /```js\n(.*?)```/s.exec(manual)[1].replace("8080", `${port}, "127.0.0.1"`),
    env: { WEBHOOK_SECRET: secret },
    reject: false,
  });
  onTestFinished(() => void program.kill());
  const signed = Object.entries(headers).filter(([name]) => name.startsWith("webhook-"));
  const post = async (text) =>
    (await fetch(`http://127.0.0.1:${port}`, { method: "POST", headers: signed, body: text })).status;
  await expect.poll(() => post(body.replace('"a"', '"z"')), PATIENTLY).toBe(400);
  expect([await post(body), await post(body)]).toEqual([204, 204]);
  program.kill();
  expect((await program).stdout).toBe("order.held a");
});
