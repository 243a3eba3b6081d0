import { request } from "node:http";
import { createShopWithKey } from "../lib/services/shops/create-shop-with-key";
import { expect, test, testShop } from "./support/seller";

const FILE = `sku,qty,remark\n${Array.from({ length: 1_200 }, (_, n) => `S${n},1,${"x".repeat(1_000)}`).join("\n")}`;

test("a seller's file is previewed while other uploads have gone quiet", async ({ page, server, services, shop }) => {
  const cookie = (await page.context().cookies()).map(({ name, value }) => `${name}=${value}`).join("; ");
  const headers = { cookie, "x-stockade-upload": "1", "content-length": FILE.length };
  const other = testShop(server.url, await createShopWithKey(services, { name: "Other shop" }));
  const urls = [shop, other].flatMap(({ url }) => [url("/data/import-file?name=quiet.csv"), url("/data/lines")]);
  const statuses = [];
  const quiet = urls.map((url) =>
    request(url, { method: "POST", headers, agent: false }, (response) => statuses.push(response.resume().statusCode)),
  );
  await Promise.all(quiet.map((upload) => new Promise((resolve) => upload.write(FILE.slice(0, -100), resolve))));

  await page.goto(shop.url("/import"));
  await page
    .getByLabel("Choose a file")
    .setInputFiles({ name: "count.csv", mimeType: "text/csv", buffer: Buffer.from(FILE) });
  await expect(page.getByRole("button", { name: "Apply" })).toBeVisible();
  expect(statuses).toEqual([]);

  for (const upload of quiet) upload.end(FILE.slice(-100));
  await expect.poll(() => statuses).toEqual([200, 200, 200, 200]);
});
