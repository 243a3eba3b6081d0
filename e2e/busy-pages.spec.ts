import { once } from "node:events";
import { connect } from "node:net";
import { MAX_REQUESTS } from "../lib/dashboard/request-queue";
import { listen } from "../lib/runtime/http";
import { createLog } from "../lib/runtime/log";
import { openRendererThread } from "../lib/runtime/renderer/on-thread";
import { readSettings } from "../lib/runtime/settings";
import { ACCOUNT_READS } from "../lib/services/use-cases";
import { expect, test } from "./support/seller";

test("with too many pages waiting, orders and open screens go on, and a page comes by itself", async ({
  page,
  shop,
  server,
  pageProblems,
}) => {
  await shop.addProduct("Mug", { MUG: 5 });
  // Each is a write whose body never comes.
  const head =
    "POST /sign-in HTTP/1.1\r\nHost: test\r\nContent-Type: multipart/form-data; boundary=b\r\nContent-Length: 100\r\n\r\n";
  const crowd = Array.from({ length: MAX_REQUESTS }, () =>
    connect(Number(new URL(server.url).port), "127.0.0.1").on("error", () => {}),
  );
  try {
    for (const socket of crowd) socket.write(head);
    await expect.poll(async () => (await page.request.get("/icon.svg", { timeout: 30_000 })).status()).toBe(503);
    expect(await shop.api("/orders", { id: "1", lines: [{ sku: "MUG", quantity: 1 }] })).toMatchObject({
      status: "held",
    });
    expect(await (await page.request.get(shop.url("/data/orders"))).json()).toMatchObject({ items: [{ id: "1" }] });

    await page.evaluate((url) => location.assign(url), shop.url("/orders"));
    await expect(page.getByText("This one will load again in a moment.")).toBeVisible();
    for (const socket of crowd) socket.destroy();
    await expect(page.getByRole("heading", { name: "Orders", level: 1 })).toBeVisible();
    expect(pageProblems.splice(0).filter((problem) => !problem.includes("status of 503"))).toEqual([]);
  } finally {
    for (const socket of crowd) socket.destroy();
  }
});

test("if the thread that renders dies, the next page starts another", async ({ services }) => {
  const http = await listen(readSettings({ PORT: "0" }));
  const address = { host: "127.0.0.1", port: http.port, url: `http://127.0.0.1:${http.port}` };
  const started = once(process, "worker");
  const calls = { readAccount: (sent, name) => ACCOUNT_READS[name](services, new Headers(sent)) };
  const renderer = await openRendererThread(address, calls, createLog("error"));
  http.serve(renderer.render);
  try {
    const signIn = async () => (await fetch(`${address.url}/sign-in`)).text();
    expect(await signIn()).toContain('type="password"');
    await (await started)[0].terminate();
    expect(await signIn()).toContain('type="password"');
  } finally {
    await http.drain();
    await renderer.close();
  }
});
