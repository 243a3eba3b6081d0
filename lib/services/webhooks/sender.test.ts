import { expect, it, onTestFinished } from "vitest";
import { startReceiver } from "../../../test/receiver";
import { DAY_MS } from "../../stock/limits";
import { AddressGuard } from "./address-guard";
import { afterFailure, IN_GOOD_STANDING } from "./attempts";
import { newWebhookSecret, WebhookSender } from "./sender";

async function rig(allow: string[], answer, answerWithinMs?: number) {
  const receiver = await startReceiver(answer);
  const sender = new WebhookSender(new AddressGuard(allow), answerWithinMs);
  onTestFinished(() => {
    sender.close();
    receiver.close();
  });
  const send = (host = "127.0.0.1") =>
    sender.send({ url: receiver.url.replace("127.0.0.1", host), secret: newWebhookSecret() }, "msg_1", []);
  return { receiver, send };
}

// These are only checked. Nothing connects to them.
it("knows private addresses in every spelling, and lets through those that are allowed", () => {
  const closed =
    `0.0.0.0 0.1.2.3 10.1.2.3 100.64.0.1 127.9.9.9 169.254.1.1 172.16.0.1 172.31.255.255 192.0.0.8 192.168.1.1
    198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255 :: ::1 ::7f00:1 ::ffff:10.0.0.1 ::ffff:a9fe:101 64:ff9b::a00:1
    64:ff9b:1::1 2002:a00:1:: 2001::1 fc00::1 fd12::1 fe80::1 fe80::1%eth0 fec0::1 ff02::1`.split(/\s+/);
  const open = ["9.0.0.1", "172.32.0.1", "::ffff:9.0.0.1", "2a00::1"];
  const guard = new AddressGuard();
  expect([...closed, ...open].filter((address) => guard.allows(address))).toEqual(open);
  const hosts = ["0xa.1", "167772161", "012.0.0.1", "[::ffff:10.0.0.1]", "10.0.0.1."];
  expect(hosts.filter((host) => !guard.refuses(new URL(`http://${host}/`)))).toEqual([]);
  const lenient = new AddressGuard(["10.0.0.0/8", "192.168.1.1", "fd00::/8"]);
  expect(closed.filter((address) => lenient.allows(address))).toEqual([
    "10.1.2.3",
    "192.168.1.1",
    "::ffff:10.0.0.1",
    "fd12::1",
  ]);
});

// As above, nothing connects to them or looks them up.
it("knows Azure's host address in every spelling, and none of its neighbours", () => {
  const guard = new AddressGuard();
  const hosts =
    `168.63.129.16 168.63.129.16. 2822734096 0xa83f8110 0250.077.0201.020 168.63.33040 [::ffff:168.63.129.16]
    [::ffff:a83f:8110] [::a83f:8110] [::ffff:0:a83f:8110] [64:ff9b::a83f:8110] [2002:a83f:8110::]
    [2a00::5efe:a83f:8110] [2a00::200:5efe:a83f:8110]`.split(/\s+/);
  expect(hosts.filter((host) => !guard.refuses(new URL(`http://${host}/`)))).toEqual([]);
  expect(["168.63.129.15", "168.63.129.17"].filter((address) => !guard.allows(address))).toEqual([]);
});

it.each(["127.0.0.1", "localhost"])("connects to %s only if it is allowed", async (host) => {
  const closed = await rig(["127.0.0.2"], 204);
  expect(await closed.send(host)).toMatchObject({ outcome: "private_address" });
  expect(closed.receiver.connections).toBe(0);
  const { send, receiver } = await rig(["127.0.0.1"], 204);
  for (const _ of [1, 2]) expect(await send(host)).toMatchObject({ outcome: "delivered", status: 204 });
  expect(receiver.connections).toBe(1);
});

it("follows no redirect", async () => {
  const { send, receiver } = await rig(["127.0.0.1"], (response) => response.writeHead(307, { location: "/b" }).end());
  expect(await send()).toMatchObject({ outcome: "redirected", status: 307 });
  expect(receiver.messages).toHaveLength(1);
});

it("gives up on a receiver that says nothing, and names one that hangs up", async () => {
  expect(await (await rig(["127.0.0.1"], () => {}, 50)).send()).toMatchObject({ outcome: "timed_out" });
  const { send } = await rig(["127.0.0.1"], (response) => response.destroy());
  expect(await send()).toMatchObject({ outcome: "no_connection", cause: "ECONNRESET" });
});

it("does not wait for the end of a long answer", async () => {
  const { send } = await rig(["127.0.0.1"], (response) => response.write(Buffer.alloc(200_000)), DAY_MS);
  expect(await send()).toMatchObject({ outcome: "delivered", status: 200 });
});

it("waits twice as long each time, up to an hour and a little more, and pauses after five days or a 410", () => {
  const waits = [];
  const fail = (before, status = 500) => afterFailure(before, { status }, 0);
  for (let standing = fail(IN_GOOD_STANDING); !standing.isPaused; standing = fail(standing))
    waits.push(standing.dueAtMs);
  const shares = waits.map((ms, index) => ms / 1000 / Math.min(2 ** index, 3600));
  expect(shares.filter((share) => share < 1 || share > 1.25)).toEqual([]);
  expect(new Set(shares).size).toBeGreaterThan(shares.length / 2);
  expect(waits.reduce((sum, ms) => sum + ms) / DAY_MS).toBeCloseTo(5.03, 1);
  expect(fail(IN_GOOD_STANDING, 410).isPaused).toBe(true);
});

it.each([
  ["120", 120],
  ["Sun, 06 Nov 1994 08:10:00 GMT", 600],
  ["Sunday, 06-Nov-94 08:10:00 GMT", 600],
  ["Sun Nov  6 08:10:00 1994", 600],
  ["9".repeat(30), 43_200],
  ["Fri, 31 Dec 9999 23:59:59 GMT", 43_200],
  ...["Sun, 06 Nov 1994 07:00:00 GMT", "0", "-5", "1.5", "soon", "2999-01-01"].map((text) => [text, undefined]),
])("reads Retry-After: %s by the receiver's clock", async (text, seconds) => {
  const headers = { "retry-after": text, date: "Sun, 06 Nov 1994 08:00:00 GMT" };
  const { send } = await rig(["127.0.0.1"], (response) => response.writeHead(503, headers).end());
  expect((await send()).retryAfterSeconds).toBe(seconds);
});
