import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { request } from "node:http";
import { createServer } from "node:https";
import { withOwnConnection } from "../lib/runtime/database";
import { MAX_ATTEMPTS_PER_ADDRESS } from "../lib/services/auth/attempts";
import { createCertificates } from "../test/certificates";
import { freePort } from "../test/free-port";
import { cell, expectStores, save } from "./support/inventory";
import { expectLoaded } from "./support/page-load";
import { createOwner, expect, OWNER, test, testShop } from "./support/seller";

test.use({ ignoreHTTPSErrors: true });

const CLIENT_ADDRESS = "203.0.113.7";

/** Ends TLS, and sets the headers that the manual's nginx does. */
async function startProxy(port, upstream) {
  const tls = await createCertificates();
  const [cert, key] = await Promise.all([readFile(tls.certFile), readFile(tls.keyFile)]);
  await tls.remove();
  const proxy = createServer({ cert, key }, (incoming, outgoing) => {
    const forwardedFor = [incoming.headers["x-forwarded-for"], CLIENT_ADDRESS].filter(Boolean).join(", ");
    const headers = { ...incoming.headers, "x-forwarded-for": forwardedFor, "x-forwarded-proto": "https" };
    const passed = request(upstream + incoming.url, { method: incoming.method, headers }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(passed.on("error", () => outgoing.destroy()));
  });
  await once(proxy.listen(port, "127.0.0.1").unref(), "listening");
  return proxy;
}

async function signIn(page, password) {
  await page.getByLabel("Email").fill(OWNER.email);
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("behind an HTTPS proxy the owner works, and another's guesses from the same address lock out only new browsers", async ({
  page,
  browser,
  startServer,
  pageProblems,
}) => {
  const port = await freePort();
  const publicUrl = `https://localhost:${port}`;
  const server = await startServer({ PUBLIC_URL: publicUrl, TRUST_PROXY: "1" });
  const proxy = await startProxy(port, server.url);
  const query = (sql) => withOwnConnection(server.env.DATABASE_URL, async (mysql) => (await mysql.query(sql))[0]);
  const shop = testShop(server.url, await server.json("shop", "create", "--name", "Shop"));
  await shop.addProduct("Mug", { MUG: 40 });

  expect(server.ownerLink).toContain(`${publicUrl}/setup`);
  await page.setExtraHTTPHeaders({ "x-forwarded-for": "198.51.100.1" });
  await createOwner(page, server.ownerLink);
  expect(await query("SELECT ip_address AS ip FROM sessions")).toEqual([{ ip: CLIENT_ADDRESS }]);
  const cookies = await page.context().cookies(publicUrl);
  for (const name of ["stockade_session", "stockade_browser"]) {
    expect(cookies.find((cookie) => cookie.name === name)).toMatchObject({ secure: true, httpOnly: true });
  }
  await page.goto(`${publicUrl}/shops/${shop.id}/inventory`);
  await cell(page, "MUG").fill("41");
  await save(page);
  await expectStores(page, "MUG", "41 / 41");
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in", exact: true })).toBeVisible();
  await expectLoaded(page);

  const stranger = await browser.newPage({ ignoreHTTPSErrors: true, storageState: undefined });
  await stranger.goto(publicUrl);
  await signIn(stranger, "not the password");
  await expect(stranger.getByText("That email and password do not match.")).toBeVisible();
  await query(`UPDATE password_attempts SET attempts = ${MAX_ATTEMPTS_PER_ADDRESS}`);
  await signIn(stranger, OWNER.password);
  await expect(stranger.getByText("Too many wrong passwords.")).toBeVisible();

  await signIn(page, OWNER.password);
  await page.waitForURL(`${publicUrl}/shops/**`);
  await stranger.goto((await server.json("sign-in-link")).link);
  // A poll may have been on its way when the session ended.
  await page.close();
  expect(pageProblems.splice(0).filter((problem) => !problem.includes("401"))).toEqual([]);
  await stranger.getByLabel("New password").fill("another long password");
  await stranger.keyboard.press("Enter");
  await stranger.waitForURL(`${publicUrl}/shops/**`);
  await stranger.close();
  proxy.close();
});
