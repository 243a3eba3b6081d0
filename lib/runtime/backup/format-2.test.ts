// test/format-2 was made by 0.2.0: a backup, taken with a cart held, and what that server answered then.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { verifyPassword } from "better-auth/crypto";
import { Webhook } from "standardwebhooks";
import { expect, it, onTestFinished } from "vitest";
import { callWith, startApi } from "../../../test/api";
import { freshDatabaseUrl, openTestContext } from "../../../test/context";
import { startReceiver } from "../../../test/receiver";
import { accounts } from "../../db/schema/accounts";
import { createKey } from "../../services/keys/create-key";
import { revokeKey } from "../../services/keys/revoke-key";
import { setLive } from "../../services/live/liveness";
import { PACKAGE_ROOT } from "../paths";
import { loadBackup } from "./load";
import { restoreIntoEmpty } from "./restore";

const FOLDER = join(PACKAGE_ROOT, "test", "format-2");
const released = JSON.parse(readFileSync(join(FOLDER, "answers.json"), "utf8"));

/** The stored addresses are of a receiver that is long gone, so they are replaced before a server starts. */
async function open(load) {
  const DATABASE_URL = await freshDatabaseUrl();
  await load(DATABASE_URL, join(FOLDER, "stockade.backup"));
  const receiver = await startReceiver();
  onTestFinished(receiver.close);
  const context = await openTestContext({ databaseUrl: DATABASE_URL });
  await context.home.execute(`UPDATE webhooks SET url = CONCAT('${receiver.url}/', id)`);
  await context.close();
  const server = await startApi({ DATABASE_URL, WEBHOOK_ALLOW: "127.0.0.1" });
  onTestFinished(server.close);
  const call = callWith(server.url, released.key);
  await expect.poll(async () => (await call("GET /orders/cart")).body.status).toBe("expired");
  return { server, call, receiver };
}

const pathsCalled = ({ messages }) => messages.map(({ path }) => path).sort();

it("restores whole and quiet, and goes on from its webhooks' places once it is live", async () => {
  const { server, call, receiver } = await open(restoreIntoEmpty);
  for (const { request, body, answer } of released.answers) {
    expect(await call(request, body), request).toMatchObject(answer);
  }
  const [indexed] = await server.context.home.execute("SELECT DISTINCT units FROM barcodes");
  expect(indexed).toEqual([{ units: 1 }]);
  expect((await call("GET /audit")).body.problems).toEqual([]);
  expect((await callWith(server.url, released.revokedKey)("GET /skus")).status).toBe(401);
  const [{ password }] = await server.context.home.select().from(accounts);
  expect(await verifyPassword({ hash: password, password: released.password })).toBe(true);
  expect((await call("POST /webhooks/by-key/test")).body.code).toBe("not_live");
  expect(receiver.connections).toBe(0);

  await setLive(server.context, { isLive: true });
  await expect.poll(() => pathsCalled(receiver)).toEqual(["/by-key", "/by-owner", "/rotated"]);
  const { body, headers } = receiver.messages.find(({ path }) => path === "/by-key");
  expect(new Webhook(released.secret).verify(body, headers).items).toMatchObject([{ type: "order.expired" }]);
});

it("stays live when it is upgraded in place, and finds out whose each webhook is", async () => {
  const { server, call, receiver } = await open((home, file) => loadBackup({ home }, file));
  await expect.poll(() => pathsCalled(receiver)).toEqual(["/by-key", "/by-owner", "/rotated"]);
  expect((await call("GET /webhooks")).body.items).toMatchObject([
    { id: "by-owner", belongsTo: "user:ann@example.com", pausedBy: null },
    { id: "by-key", belongsTo: "key:First key", pausedBy: null, secretExposed: false },
    { id: "by-revoked-key", belongsTo: "key:Old script", pausedBy: "key_revoked", secretExposed: true },
    { id: "rotated", belongsTo: null, pausedBy: null },
  ]);

  // Only a key that is older than a webhook can have made it.
  const owner = { shop: { id: 1 } };
  const pausedBy = async (key) => (await revokeKey(server.context, owner, key)).pausedWebhooks.map(({ id }) => id);
  expect(await pausedBy(await createKey(server.context, owner, { name: "New", access: "write" }))).toEqual([]);
  expect(await pausedBy({ id: 1 })).toEqual(["by-key", "rotated"]);
});
