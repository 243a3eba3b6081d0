import { expect, type Locator, type Page } from "@playwright/test";

export function row(page: Page, code: string): Locator {
  return page.locator(`[data-sku=${JSON.stringify(code)}]`);
}

export function cell(page: Page, code: string): Locator {
  return page.getByLabel(`Actual of ${code}`, { exact: true });
}

export function unsaved(page: Page): Locator {
  return page.getByRole("region", { name: "Unsaved counts" });
}

export async function save(page: Page): Promise<void> {
  await unsaved(page).getByRole("button", { name: "Save", exact: true }).click();
  await expect(unsaved(page)).toBeHidden();
}

/** `numbers` is "available / actual". */
export async function expectStores(page: Page, code: string, numbers: string): Promise<void> {
  await expect(row(page, code).locator("[data-store]")).toHaveText([numbers, numbers]);
  await expect(row(page, code)).toContainText("Agree");
}
