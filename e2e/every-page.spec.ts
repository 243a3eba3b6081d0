import { openShop } from "../lib/services/shops/open-shop";
import { shopOf } from "../test/shops";
import { expect, expectAccessible, OWNER, test } from "./support/seller";

// SCREENSHOTS=folder also saves each page, in every combination.
const folder = process.env.SCREENSHOTS;
const WIDTHS = { wide: 1360, phone: 390 };
const EVERY_LOOK = ["en", "zh"].flatMap((language) =>
  ["light", "dark"].flatMap((theme) => ["wide", "phone"].map((width) => [language, theme, width])),
);
const LOOKS = folder ? EVERY_LOOK : [EVERY_LOOK[0], EVERY_LOOK.at(-1)];

const LONG_NAME = "Demo".repeat(40);

const PAGES = {
  overview: "",
  pace: "/pace",
  sold: "/sold",
  inventory: "/inventory",
  location: "/inventory?location=main&view=here",
  sku: "/sku?code=MUG-BLUE",
  orders: "/orders",
  "open-orders": "/orders?status=open",
  order: "/order?id=DEMO-1002",
  "pick-list": "/pick?order=WEB-2",
  "packing-slips": "/pick?order=WEB-2&view=slips",
  pack: "/pick?order=WEB-2&view=pack",
  sales: "/sales",
  sale: "/sale?id=spring-drop",
  reorder: "/reorder",
  suppliers: "/suppliers",
  deliveries: "/deliveries",
  delivery: "/delivery?id=PO-0998",
  receiving: "/delivery?id=PO-0998&receive=1",
  amending: "/delivery?id=PO-0998&amend=1",
  draft: "/delivery?draft=new",
  value: "/value",
  "month-end": "/month-end",
  activity: "/activity",
  count: "/count",
  labels: "/labels?code=MUG-BLUE",
  import: "/import",
  simulator: "/simulator",
  sync: "/sync",
  settings: "/settings",
  team: "/settings/team",
  keys: "/settings/keys",
  connections: "/connections",
};

async function demoShopWithSale(services): Promise<number> {
  const [[owner]] = await services.home.$client.query("SELECT id, name, email FROM users WHERE email = ?", [
    OWNER.email,
  ]);
  const { shopId } = await openShop(services, { ...owner, id: `${owner.id}` }, { name: LONG_NAME, demo: true });
  const shop = await shopOf(services, shopId);
  const caller = { shop, actor: "key:Storefront" };
  const window = { startsAt: "2026-01-01T09:00:00Z", endsAt: "2099-01-01T09:00:00Z" };
  const items = ["MUG-SAND", "MUG-BLUE", "MUG-MOSS"].map((sku) => ({ sku, quota: 20 }));
  await services.engine.createSale(caller, { id: "spring-drop", items, ...window });
  for (const n of [1, 2, 3]) {
    const lines = [{ sku: "MUG-SAND", quantity: n }];
    await services.engine.placeOrder(caller, {
      id: `WEB-${n}`,
      lines,
      holdSeconds: 900,
      paid: n > 1,
      sale: "spring-drop",
    });
  }
  return shopId;
}

function clippedLabels(page): Promise<string[]> {
  return page.locator(".recharts-surface text").evaluateAll((labels) =>
    labels
      .filter((label) => {
        const [own, chart] = [label, label.closest("svg")].map((each) => each.getBoundingClientRect());
        return own.left < chart.left - 1 || own.right > chart.right + 1;
      })
      .map((label) => label.textContent),
  );
}

for (const [language, theme, width] of LOOKS) {
  test(`every page is accessible and fits: ${language}, ${theme}, ${width}`, async ({ page, server, services }) => {
    test.slow();
    const shopId = await demoShopWithSale(services);
    await page.setViewportSize({ width: WIDTHS[width], height: 860 });
    await page.emulateMedia({ colorScheme: theme, reducedMotion: "reduce" });
    await page.context().addCookies([{ name: "stockade_language", value: language, url: server.url }]);

    const inspect = (name: string, path: string) =>
      test.step(name, async () => {
        await page.goto(server.url + path);
        await expect(page.getByRole("heading", { level: 1 })).toBeVisible();
        await expect(page.locator('[aria-busy="true"]')).toHaveCount(0);
        await expect(page.locator("html")).toHaveAttribute("lang", new RegExp(`^${language}`));
        await expect(page.locator("figure:not(:has(svg))")).toHaveCount(0);
        await expectAccessible(page);
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(WIDTHS[width]);
        await expect.poll(() => clippedLabels(page)).toEqual([]);
        if (folder) await page.screenshot({ path: `${folder}/${name}-${language}-${theme}-${width}.png` });
      });
    for (const [name, path] of Object.entries(PAGES)) await inspect(name, `/shops/${shopId}${path}`);
    await inspect("welcome", "/welcome");
    await page.goto("about:blank");
    await page.context().clearCookies({ name: "stockade_session" });
    await inspect("sign-in", "/sign-in");
  });
}
