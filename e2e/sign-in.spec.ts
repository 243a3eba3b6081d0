import { createOwner, expect, expectAccessible, OWNER, test } from "./support/seller";

async function signIn(page, password) {
  await page.getByLabel("Email").fill(OWNER.email.toUpperCase());
  await page.getByLabel("Password").fill(password);
  await page.getByRole("button", { name: "Sign in" }).click();
}

test("a one-time link creates the owner, who opens the demo shop, signs out and signs in", async ({
  page,
  startServer,
  pageProblems,
}) => {
  const { url, ownerLink } = await startServer();
  await page.goto(url);
  await expect(page.getByRole("heading", { name: "Stockade has no owner yet", exact: true })).toBeVisible();

  await createOwner(page, ownerLink);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Open the demo shop" }).click();
  await expect(page.getByRole("button", { name: "Switch shop" })).toContainText("Sandbox");
  await expect(page.getByLabel("Actual of ANNIV-KETTLE")).toHaveValue("50");

  const [session] = (await page.context().cookies()).filter(({ name }) => name === "stockade_session");
  expect(session).toMatchObject({ httpOnly: true, sameSite: "Lax", secure: false });
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await expect(page.getByRole("heading", { name: "Sign in", exact: true })).toBeVisible();
  const afterwards = await fetch(`${url}/shops/1/data/health`, {
    headers: { cookie: `${session.name}=${session.value}` },
  });
  expect(afterwards.status).toBe(401);
  // A poll may have been on its way when the session ended.
  expect(pageProblems.splice(0).filter((problem) => !problem.includes("401"))).toEqual([]);

  // Under another name for the same server.
  await page.goto(ownerLink.replace("127.0.0.1", "localhost"));
  await expect(page.getByRole("heading", { name: "This link does not work", exact: true })).toBeVisible();
  await page.getByRole("link", { name: "Sign in" }).click();
  await signIn(page, "not the password");
  await expect(page.getByText("That email and password do not match.")).toBeVisible();
  await signIn(page, OWNER.password);
  await expect(page.getByRole("button", { name: "Switch shop" })).toContainText("Demo shop");
  await page.close();
});

test("the language follows the browser until chosen, and the theme is there from the first byte", async ({
  page,
  shop,
}) => {
  const chinese = await page.request.get("/welcome", { headers: { "accept-language": "fr, zh-CN;q=0.9, en;q=0.5" } });
  expect(await chinese.text()).toContain('<html lang="zh"');

  await page.goto(shop.url());
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("menuitemradio", { name: "Dark" }).click();
  await page.getByRole("button", { name: "Account" }).click();
  await page.getByRole("menuitemradio", { name: "简体中文" }).click();
  await expect(page.getByRole("link", { name: "库存", exact: true })).toBeVisible();

  const response = await page.reload();
  expect(await response.text()).toContain('<html lang="zh" data-theme="dark"');
  expect(response.headers()["content-security-policy"]).toMatch(/script-src 'self' 'wasm-unsafe-eval' 'nonce-[^']+';/);
});
