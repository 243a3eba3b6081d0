import { readdir, readlink, rm } from "node:fs/promises";
import { request } from "node:http";
import { join } from "node:path";
import { afterAll, beforeAll, expect, inject, it, onTestFinished } from "vitest";
import { callWith, openApiShop, startApi } from "../../../test/api";
import { environmentOfServer } from "../../../test/second-server";
import { startStockade } from "../../../test/stockade";
import { temporaryFolder } from "../../../test/throwaway-stores";
import { MAX_HEAVY_JOBS, MEGABYTE } from "../../stock/limits";

const FILE = `sku,qty,remark\n${Array.from({ length: 1_200 }, (_, n) => `S${n},1,${"x".repeat(1_000)}`).join("\n")}`;

let server: Awaited<ReturnType<typeof startApi>>;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

/** Sends all of the file but its last bytes. */
async function goQuiet(url: string, apiKey: string, sentBytes = FILE.length - 100) {
  const headers = { authorization: `Bearer ${apiKey}`, "content-length": FILE.length };
  const upload = request(`${url}/api/v1/imports`, { method: "POST", headers, agent: false }).on("error", () => {});
  const sender = { status: undefined, finish: () => upload.end(FILE.slice(sentBytes)) };
  upload.on("response", (response) => Object.assign(sender, { status: response.resume().statusCode }));
  onTestFinished(() => void upload.destroy());
  await new Promise((resolve) => upload.write(FILE.slice(0, sentBytes), resolve));
  return sender;
}

async function startOwnServer(folder: string) {
  const env = { ...environmentOfServer(server), REDIS_URL: inject("redisUrl"), TMPDIR: folder };
  const own = await startStockade(env, ["--api-only"]);
  onTestFinished(() => own.stop("SIGKILL"));
  return own;
}

it("answers a third shop while two shops' uploads are quiet, and then those too", async () => {
  const [one, two, third] = [await openApiShop(server), await openApiShop(server), await openApiShop(server)];
  const quiet = [await goQuiet(server.url, one.apiKey), await goQuiet(server.url, two.apiKey)];
  for (const shop of [one, two]) await shop.call("GET /skus");
  expect((await third.call("POST /imports", FILE)).status).toBe(200);
  expect(quiet.map(({ status }) => status)).toEqual([undefined, undefined]);
  for (const sender of quiet) sender.finish();
  await expect.poll(() => quiet.map(({ status }) => status)).toEqual([200, 200]);
});

it("serves a shop's files and reports while more of its own uploads are quiet than it may have jobs", async () => {
  const { apiKey, call } = await openApiShop(server);
  await call("GET /skus");
  const quiet = await Promise.all(Array.from({ length: MAX_HEAVY_JOBS + 1 }, () => goQuiet(server.url, apiKey, 10)));
  expect((await call("POST /imports", FILE)).status).toBe(200);
  expect((await call("GET /audit")).status).toBe(200);
  expect(quiet.filter(({ status }) => status)).toEqual([]);
});

it.runIf(process.platform === "linux")("keeps 256 files open at most, and leaves none after a kill -9", async () => {
  const folder = await temporaryFolder();
  onTestFinished(() => rm(folder, { recursive: true }));
  const [own, flooding, neighbour] = [
    await startOwnServer(folder),
    await openApiShop(server),
    await openApiShop(server),
  ];
  async function openFiles() {
    const descriptors = `/proc/${own.pid}/fd`;
    const links = (await readdir(descriptors)).map((name) => readlink(join(descriptors, name)).catch(() => ""));
    return (await Promise.all(links)).filter((path) => path.startsWith(folder)).length;
  }
  const quiet = [];
  for (let count = 0; count < 300; count += 1) quiet.push(await goQuiet(own.url, flooding.apiKey, MEGABYTE / 8));
  await expect.poll(() => quiet.filter(({ status }) => status === 503).length).toBe(44);
  await expect.poll(openFiles).toBe(256);
  expect((await callWith(own.url, neighbour.apiKey)("POST /imports", FILE)).status).toBe(200);
  await expect.poll(openFiles).toBe(255);
  await own.stop("SIGKILL");
  expect(await readdir(folder)).toEqual([]);
});

it("answers 503 and logs why when the temporary folder takes no file, and still reads a small one", async () => {
  const folder = await temporaryFolder();
  const own = await startOwnServer(folder);
  await rm(folder, { recursive: true });
  const { apiKey } = await openApiShop(server);
  const sender = await goQuiet(own.url, apiKey, MEGABYTE / 8);
  await expect.poll(() => sender.status).toBe(503);
  await expect.poll(own.output).toContain("could not be written to the temporary folder");
  expect((await callWith(own.url, apiKey)("POST /imports", "sku,qty\nA,1")).status).toBe(200);
});
