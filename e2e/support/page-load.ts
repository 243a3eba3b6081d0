import { type Browser, expect, type Page } from "@playwright/test";

/** On every page that the browser opens, `goto` and `reload` end only once the page can be used. */
export function waitForLoadedPages(browser: Browser): void {
  browser.on("context", (context) => context.on("page", waitOnEachLoad));
}

export function waitOnEachLoad(page: Page): void {
  for (const method of ["goto", "reload"] as const) {
    const load = page[method].bind(page);
    page[method] = async (...args) => {
      const response = await load(...args);
      if (response?.headers()["content-security-policy"]?.includes("nonce-")) await expectLoaded(page);
      return response;
    };
  }
}

/** For a load that the page starts itself. */
export async function expectLoaded(page: Page): Promise<void> {
  // A click that comes before hydration does nothing. Next adds this element after it.
  await expect(page.locator("next-route-announcer")).toBeAttached();
  // A streamed part waits hidden for up to 300 ms, also beside a copy that the browser has rendered by then.
  await expect(page.locator('body > div[hidden][id^="S:"]')).toHaveCount(0);
}
