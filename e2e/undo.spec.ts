import { loseNextAnswer } from "./support/lost-answer";
import { expect, expectAccessible, test } from "./support/seller";

const rowOf = (page, text: string) => page.getByRole("row").filter({ hasText: text }).first();
const levelOf = async (shop, code: string) => {
  const { actual, available } = await shop.api(`/skus/${code}`);
  return `${actual}/${available}`;
};

test("undoes a wrong count from a SKU's history, once, though its answer is lost", async ({
  page,
  shop,
  pageProblems,
}) => {
  await shop.addProduct("Mug", { MUG: 40 });
  await shop.api("/stock-changes", {
    id: "1",
    reason: "count",
    changes: [{ sku: "MUG", actual: 4, expectedActual: 40 }],
  });
  await shop.api("/orders", { id: "since", paid: true, lines: [{ sku: "MUG", quantity: 3 }] });
  await shop.api("/orders/since/shipments", { id: "parcel" });

  await page.goto(shop.url("/sku?code=MUG"));
  await expect(rowOf(page, "Shipped").getByRole("button")).toHaveCount(0);
  await rowOf(page, "Count set").getByRole("button", { name: "Undo" }).click();
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByRole("row").last()).toHaveText(/MUG.*\+36/);
  await expectAccessible(page);
  expect(await levelOf(shop, "MUG")).toBe("1/1");
  await loseNextAnswer(page);
  await dialog.getByRole("button", { name: "Undo" }).click();
  await expect(dialog).toContainText("All of it has been undone.");
  await page.keyboard.press("Escape");
  await expect(rowOf(page, "Count set")).toContainText("Undone");
  expect(await levelOf(shop, "MUG")).toBe("37/37");
  pageProblems.length = 0;

  await rowOf(page, "Count set").getByRole("button", { name: "Review" }).click();
  await expect(dialog).toContainText("All of it has been undone.");
});

test("undoes a move to the wrong location from Activity", async ({ page, shop }) => {
  await shop.addProduct("Mug", { MUG: 10 });
  await shop.api("/moves", { id: "1", from: "main", to: "set-aside", lines: [{ sku: "MUG", quantity: 6 }] });
  await page.goto(shop.url("/activity"));
  await rowOf(page, "Moved in").getByRole("button", { name: "Undo" }).click();
  const dialog = page.getByRole("dialog", { name: "Undo this move" });
  await expect(dialog.getByRole("row").last()).toHaveText(/MUG.*Set aside → Main\s*6/);
  await dialog.getByRole("button", { name: "Undo" }).click();
  await expect(rowOf(page, "Moved back")).toBeVisible();
  expect(await levelOf(shop, "MUG")).toBe("10/10");
});

test("undoes a wrong import as far as its orders allow, and then the rest", async ({ page, shop }) => {
  await shop.addProduct("Mug", { MUG: 5 });
  await page.goto(shop.url("/import"));
  const buffer = Buffer.from("SKU,Name,Quantity\nMUG,Mug,25\nJUG,Jug,3");
  await page.locator("input[type=file]").setInputFiles({ name: "wrong.csv", mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: /^Apply/ }).click();
  await expect.poll(() => levelOf(shop, "MUG")).toBe("25/25");
  await shop.api("/orders", { id: "WEB-7", lines: [{ sku: "MUG", quantity: 7 }] });

  await page.getByRole("button", { name: "Undo this import" }).click();
  const dialog = page.getByRole("dialog", { name: "Undo the import of wrong.csv" });
  await expect(dialog.getByRole("link", { name: "WEB-7" })).toBeVisible();
  await expect(dialog).toContainText("Only 21 of the 23 units");
  await dialog.getByRole("button", { name: "Undo 21 units" }).click();
  await expect(dialog).toBeHidden();
  expect((await shop.api("/skus")).items).toMatchObject([{ code: "MUG", actual: 7 }]);

  await shop.api("/orders/WEB-7/cancel", {});
  await page.goto(shop.url("/activity"));
  await rowOf(page, "Count set").getByRole("button", { name: "Review" }).click();
  await dialog.getByRole("button", { name: "Undo", exact: true }).click();
  await expect.poll(() => levelOf(shop, "MUG")).toBe("5/5");
});
