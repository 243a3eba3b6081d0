import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible } from "./support/seller";
import { addMember, test } from "./support/team";

test.use({ timezoneId: "UTC" });

const button = (page, name: string) => page.getByRole("button", { name, exact: true });
const phase = (page) => page.getByRole("main").locator("header").getByRole("status");
const changes = (page) => page.getByRole("list", { name: "Changes" }).getByRole("listitem");
const buy = (shop, sku: string, quantity = 1, rest = {}) =>
  shop.api("/orders", { id: crypto.randomUUID(), buyer: "ann", lines: [{ sku, quantity }], ...rest });

async function patch(shop, data): Promise<void> {
  const headers = { authorization: `Bearer ${shop.apiKey}`, "content-type": "application/json" };
  const url = new URL("/api/v1/sales/drop", shop.url());
  expect((await fetch(url, { method: "PATCH", headers, body: JSON.stringify(data) })).status).toBe(200);
}

async function openDrop(page, shop, terms = {}): Promise<void> {
  const items = ["TEE-S", "TEE-M"].map((sku) => ({ sku, quota: 5 }));
  const times = { startsAt: "2020-01-01T09:00:00.250Z", endsAt: "2100-01-01T12:00:00Z" };
  await shop.api("/sales", { id: "drop", items, exclusive: true, ...times, ...terms });
  await page.goto(shop.url("/sale?id=drop"));
}

test.beforeEach(({ shop }) => shop.addProduct("Tee", { "TEE-S": 10, "TEE-M": 10, "TEE-L": 3 }));

test("a drop that started too early is postponed once, and is never on open sale", async ({
  page,
  shop,
  pageProblems,
}) => {
  await page.goto(shop.url("/sales"));
  await button(page, "Schedule a sale").click();
  await expect(page.getByLabel("Yes, it is exclusive")).toBeChecked();
  await openDrop(page, shop);
  await button(page, "Edit").click();
  await expect(button(page, "Save sale")).toBeDisabled();
  await page.getByLabel("Starts").fill("2100-01-01T13:00");
  await button(page, "Save sale").click();
  await expect(page.getByText("The end must be after the start.")).toBeVisible();
  await page.getByLabel("Starts").fill("2100-01-01T10:00");
  await loseNextAnswer(page);
  await button(page, "Save sale").click();
  await button(page, "Try again").click();
  await expect(phase(page)).toHaveText("Scheduled");
  pageProblems.length = 0;
  await expect(changes(page)).toHaveText([/^EditedStart: Jan 1, 2020.* → Jan 1, 2100, 10:00\sAM.* · Owner$/]);
  await expect(buy(shop, "TEE-S")).rejects.toThrow("sale_not_started");
});

test("a live drop is paused, given other quotas and a limit, and resumed", async ({
  page,
  shop,
  services,
  otherBrowser,
}) => {
  await openDrop(page, shop);
  await buy(shop, "TEE-S", 4);
  await button(page, "Pause").click();
  await button(page, "Pause sale").click();
  await expect(phase(page)).toHaveText("Paused");
  await expect(buy(shop, "TEE-S")).rejects.toThrow("sale_paused");

  await button(page, "Edit").click();
  await expect(button(page, "Remove TEE-S")).toBeDisabled();
  await page.getByLabel("Quota of TEE-S").fill("3");
  await button(page, "Save sale").click();
  await expect(page.getByRole("dialog")).toContainText("has sold 4 of TEE-S");
  await page.getByLabel("Quota of TEE-S").fill("8");
  await page.getByLabel("Product or SKU").fill("TEE-L");
  await button(page, "Add TEE-L").click();
  await page.getByLabel("Limit per buyer").fill("2");
  await expect(page.getByRole("dialog")).toContainText("from now on, and not the 4 units already sold");
  await expectAccessible(page);
  await button(page, "Save sale").click();
  await expect(changes(page).first()).toContainText(/none → 2\sQuota of TEE-S: 5 → 8\sTEE-L added, with a quota of 3/);

  await patch(shop, { endsAt: "2021-01-01T00:00:00Z" });
  await expect(changes(page)).toHaveCount(3);
  const viewer = await otherBrowser(await addMember(services, shop, "Vi", "viewer"));
  for (const path of ["", "/sales"]) {
    await viewer.goto(shop.url(path));
    await expect(viewer.getByRole("row", { name: "drop" })).toContainText("Paused");
  }
  await viewer.goto(shop.url("/sale?id=drop"));
  await expect(changes(viewer)).toHaveCount(3);
  await expect(viewer.getByRole("button", { name: /^(Edit|Resume|End now)$/ })).toHaveCount(0);

  await button(page, "Resume").click();
  await expect(page.getByRole("dialog")).toContainText("so it needs a later end");
  await button(page, "Resume sale").click();
  await expect(phase(page)).toHaveText("Live");
  await buy(shop, "TEE-S", 2);
  await expect(buy(shop, "TEE-S")).rejects.toThrow("buyer_limit");
  expect(await shop.api("/sales/drop")).toMatchObject({ startsAt: "2020-01-01T09:00:00.250Z", quota: 16, sold: 6 });
  await expectAccessible(page);
});

test("ending a drop warns of open sale, and one that was ended all the same starts again", async ({ page, shop }) => {
  await openDrop(page, shop);
  await button(page, "End now").click();
  await expect(page.getByRole("dialog")).toContainText(
    /TEE-S, TEE-M will go on open sale at once.*all 20 available units/,
  );
  await button(page, "Pause instead").click();
  await button(page, "Pause sale").click();
  await expect(phase(page)).toHaveText("Paused");
  await button(page, "End now").click();
  await button(page, "End sale").click();
  await expect(phase(page)).toHaveText("Ended");
  await expect(changes(page)).toHaveCount(2);

  await button(page, "Start again").click();
  await expect(page.getByLabel("Ends")).toHaveValue(/^2100-01-01T12:00/);
  await button(page, "Start sale again").click();
  await expect(phase(page)).toHaveText("Live");
  await expect(changes(page).getByRole("heading")).toHaveText(["Started again", "Ended early", "Paused"]);
  await expect(buy(shop, "TEE-S", 6)).rejects.toThrow("sale_sold_out");
});

test("taking a SKU out warns of open sale, and an edit overwrites nobody's", async ({ page, shop }) => {
  await openDrop(page, shop);
  await button(page, "Edit").click();
  await button(page, "Remove TEE-M").click();
  await expect(page.getByRole("dialog")).toContainText("TEE-M will go on open sale at once");
  await button(page, "Keep it, and pause the sale").click();
  await button(page, "Save and pause").click();
  await expect(phase(page)).toHaveText("Paused");
  await expect(buy(shop, "TEE-M")).rejects.toThrow("sale_paused");

  await button(page, "Edit").click();
  await button(page, "Remove TEE-M").click();
  await patch(shop, { perBuyerLimit: 3 });
  await button(page, "Save sale").click();
  await button(page, "Show it as it is now").click();
  await expect(page.getByLabel("Limit per buyer")).toHaveValue("3");
  await button(page, "Remove TEE-M").click();
  await button(page, "Save sale").click();
  await expect(changes(page).first()).toContainText("TEE-M taken out");
  await buy(shop, "TEE-M", 10);
});

test("a paid order swaps a size after its sale has ended", async ({ page, shop }) => {
  await openDrop(page, shop);
  await buy(shop, "TEE-S", 1, { id: "o", sale: "drop", paid: true });
  await shop.api("/sales/drop/end", {});
  await page.goto(shop.url("/order?id=o"));
  await button(page, "Edit order").click();
  await button(page, "Remove TEE-S").click();
  await button(page, "Add a line").click();
  await page.getByRole("combobox", { name: "SKU 2" }).fill("TEE-M");
  await page.getByLabel("Quantity", { exact: true }).click();
  await button(page, "Save order").click();
  await expect(page.getByRole("list", { name: "Timeline" })).toContainText("TEE-M: 0 → 1");
  expect([(await shop.api("/sales/drop")).sold, (await shop.api("/skus/TEE-M")).available]).toEqual([0, 9]);
});
