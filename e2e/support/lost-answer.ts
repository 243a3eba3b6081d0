import type { Page } from "@playwright/test";

/**
 * Breaks the connection of the page's next server action: after the server has done the work or, with `arrives` false,
 * before it has heard of it. The browser logs that, so the test must empty `pageProblems`.
 */
export async function loseNextAnswer(page: Page, { arrives = true } = {}): Promise<void> {
  let lost = false;
  await page.route("**/*", async (route) => {
    const request = route.request();
    if (lost || !request.headers()["next-action"]) return route.fallback();
    lost = true;
    if (arrives) {
      // Not `route.fetch`, which would hand the browser the lost answer's cookies.
      const { "content-length": _, ...headers } = await request.allHeaders();
      await (await fetch(request.url(), { method: "POST", headers, body: request.postData() })).arrayBuffer();
    }
    await route.abort();
  });
}
