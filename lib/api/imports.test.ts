import { once } from "node:events";
import { request } from "node:http";
import { eq } from "drizzle-orm";
import { afterAll, beforeAll, expect, it } from "vitest";
import { openApiShop, startApi } from "../../test/api";
import { shopOf } from "../../test/shops";
import { skus } from "../db/schema/catalogue";
import type { RunningServer } from "../runtime/server";
import { keyringOf } from "../services/keys/keyring";
import { digestOf } from "../services/keys/secret";
import { MAX_FILE_BYTES } from "../stock/limits";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

it("imports a file, and puts nothing back on sale when the request comes again", async () => {
  const { call } = await openApiShop(server, { A: 1 });
  const send = () => call("POST /imports?apply=true", "sku,qty,price\nA,10,4.50");
  expect(await send()).toMatchObject({
    status: 200,
    body: { applied: true, replayed: false, changes: [{ sku: "A", before: 1, after: 10 }], ignoredColumns: ["price"] },
  });
  await call("POST /orders", { id: "1", lines: [{ sku: "A", quantity: 10 }], paid: true });
  await call("POST /orders/1/shipments", { id: "1" });
  expect(await send()).toMatchObject({ status: 200, body: { replayed: true } });
  expect((await call("GET /skus/A")).body).toMatchObject({ actual: 0, available: 0 });
});

it("takes each answer about a file as a parameter", async () => {
  const { call } = await openApiShop(server, { "OAK-TRAY": 1 });
  const line = "POST /imports?apply=true&id=n1&mode=add&addRepeats=true&decimalMark=,&makeCodes=true";
  await call(line, "name;qty\nOak tray;1.200\nOak tray;5");
  expect((await call("GET /skus/OAK-TRAY")).body).toMatchObject({ actual: 1206 });
  expect(await call(line, "name;qty\nOak tray;5")).toMatchObject({ body: { code: "id_reused" } });
});

it("keeps the preview of each large file that is sent at once", async () => {
  const { call } = await openApiShop(server);
  const padding = `,,${" ".repeat(100_000)}\n`.repeat(15);
  const sent = await Promise.all([1, 2, 3, 4].map((at) => call("POST /imports", `sku,qty,note\n${padding}S${at},1`)));
  for (const { body } of sent) {
    expect((await call(`POST /imports?apply=true&previewId=${body.previewId}`)).body).toMatchObject({ created: 1 });
  }
});

it("refuses a file that is too large, whether or not it states its size", async () => {
  const { call, apiKey } = await openApiShop(server);
  const file = Buffer.alloc(MAX_FILE_BYTES + 1, "a");
  expect(await call("POST /imports", file)).toMatchObject({ status: 413, body: { code: "too_large" } });
  const streamed = { method: "POST", body: new Blob([file]).stream(), duplex: "half" };
  const answer = await fetch(`${server.url}/api/v1/imports`, {
    ...streamed,
    headers: { authorization: `Bearer ${apiKey}` },
  });
  expect(answer.status).toBe(413);
});

it("applies no file whose key is revoked while it arrives", async () => {
  const { call, apiKey, shopId } = await openApiShop(server);
  await call("GET /skus");
  const upload = request(`${server.url}/api/v1/imports?apply=true`, {
    method: "POST",
    headers: { authorization: `Bearer ${apiKey}`, expect: "100-continue" },
  });
  await once(upload, "continue");
  keyringOf(server.context).drop(digestOf(apiKey));
  const [response] = await once(upload.end("sku,qty\nREVOKED,1"), "response");
  expect(response.resume().statusCode).toBe(401);
  const db = server.context.dbOf(await shopOf(server.context, shopId));
  expect(await db.$count(skus, eq(skus.code, "REVOKED"))).toBe(0);
});
