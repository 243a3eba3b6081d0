import { expect, test } from "./support/server";

test("one port serves the health check, the API and the link that creates the owner", async ({ page, startServer }) => {
  const server = await startServer();
  expect((await page.request.get(`${server.url}/healthz`)).status()).toBe(200);

  const { apiKey } = await server.json("shop", "create", "--name", "Corner shop");
  const skus = await page.request.get(`${server.url}/api/v1/skus`, { headers: { authorization: `Bearer ${apiKey}` } });
  expect(await skus.json()).toMatchObject({ items: [] });

  await page.goto(server.ownerLink as string);
  await expect(page.locator("input[type=password]").first()).toBeVisible();
});
