// Tries every action, route and page of the build as people who should not get in. A new one is held to the
// strictest rule of its kind until it is named here.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../lib/runtime/paths";
import { createOwnShop } from "../lib/services/shops/membership";
import { expect } from "./support/seller";
import { addMember, test as base, newUser, sessionOf } from "./support/team";

const SHOP = "/shops/[shopId]";

const ACTIONS_FOR_ANYONE = [
  "createOwnerAction",
  "signInAction",
  "signOutAction",
  "recoverAccountAction",
  "joinAsNewUserAction",
];
const ACTIONS_FOR_USERS = ["createShopAction", "changePasswordAction", "joinShopAction"];
const ACTIONS_FOR_VIEWERS = ["leaveShopAction", "setLiveAction"];
const PATHS_FOR_ANYONE = ["/sign-in", "/setup", "/join", "/recover", "/icon.svg", "/_not-found", "/_global-error"];
const PATHS_FOR_USERS = ["/", "/welcome"];
/** Under the shop. Any other is for every member with GET, and for staff with other methods. */
const LEAST_ROLES = {
  "GET /import": "staff",
  "GET /data/import": "staff",
  "GET /data/import-rows": "staff",
  "GET /data/refused-rows": "staff",
  "GET /settings/keys": "owner",
  "GET /data/keys": "owner",
  "GET /connections": "owner",
  "GET /data/webhooks": "owner",
  "GET /data/pause-preview": "owner",
  "GET /count": "staff",
  "POST /data/aisle-skus": "viewer",
  "POST /data/picking": "viewer",
  "POST /data/inventory-live": "viewer",
};

const manifest = (file) => JSON.parse(readFileSync(join(PACKAGE_ROOT, ".next", file), "utf8"));

function builtPaths(kind: "page" | "route"): string[] {
  return Object.entries(manifest("app-path-routes-manifest.json"))
    .filter(([entry, path]) => entry.endsWith(`/${kind}`) && !PATHS_FOR_ANYONE.includes(path))
    .map(([, path]) => path);
}

/** What each person is told by something that takes the role `least`, or any account. */
function expectedOf(least: "user" | "viewer" | "staff" | "owner", refusals = {}) {
  const { unauthorized = "unauthorized", not_found = "not_found", forbidden = "forbidden" } = refusals;
  return {
    stranger: unauthorized,
    outsider: least === "user" ? "admitted" : not_found,
    viewer: least === "user" || least === "viewer" ? "admitted" : forbidden,
    staff: least === "owner" ? forbidden : "admitted",
    owner: "admitted",
  };
}

function leastRoleFor(method: string, path: string) {
  if (PATHS_FOR_USERS.includes(path)) return "user";
  return LEAST_ROLES[`${method} ${path.replace(SHOP, "")}`] ?? (method === "GET" ? "viewer" : "staff");
}

const test = base.extend({
  /** Sends one request as each person, and gives what `judge` makes of each answer. */
  asEveryone: async ({ server, services, shop, ownerSession }, use) => {
    const outsider = await newUser(services, "Outsider");
    await createOwnShop(services, outsider, "Another shop", "real");
    const cookies = {
      stranger: [],
      outsider: [await sessionOf(services, outsider)],
      viewer: [await sessionOf(services, await addMember(services, shop, "Viewer", "viewer"))],
      staff: [await sessionOf(services, await addMember(services, shop, "Staff", "staff"))],
      owner: ownerSession.cookies,
    };
    await use(async (path, { headers, ...request }, judge) => {
      const verdicts = Object.entries(cookies).map(async ([person, own]) => {
        const cookie = own.map(({ name, value }) => `${name}=${value}`).join("; ");
        const url = server.url + path.replace("[shopId]", shop.id);
        return [person, await judge(await fetch(url, { ...request, headers: { ...headers, cookie } }))];
      });
      return Object.fromEntries(await Promise.all(verdicts));
    });
  },
});

// One test, since making the people takes longer than a step.
test("every action, route and page turns away those who may not use it", async ({ shop, asEveryone }) => {
  await test.step("actions", async () => {
    const actions = Object.entries(manifest("server/server-reference-manifest.json").node);
    expect(actions.map(([, { exportedName }]) => exportedName)).toContain("saveCountsAction");
    for (const [id, { exportedName: name, filename, workers }] of actions) {
      if (ACTIONS_FOR_ANYONE.includes(name)) continue;
      const ofUser = ACTIONS_FOR_USERS.includes(name);
      const ofMember = ACTIONS_FOR_VIEWERS.includes(name)
        ? "viewer"
        : /\/(settings|connections)\//.test(filename)
          ? "owner"
          : "staff";
      const page = Object.keys(workers)[0].replace(/^app|\/page$/g, "");
      // No schema accepts null, so whoever gets through the door changes nothing.
      const request = {
        method: "POST",
        headers: { "next-action": id },
        body: JSON.stringify(ofUser ? [null] : [shop.id, null]),
      };
      const told = await asEveryone(page, request, async (response) => {
        const code = /^\w+:\{"ok":false,"code":"(\w+)"/m.exec(await response.text())?.[1];
        return code === "invalid_request" ? "admitted" : (code ?? "no refusal");
      });
      expect.soft(told, `${filename}: ${name}`).toEqual(expectedOf(ofUser ? "user" : ofMember));
    }
  });

  await test.step("routes", async () => {
    const statuses = { 401: "unauthorized", 403: "forbidden", 404: "not_found", 200: "admitted" };
    expect(builtPaths("route")).toContain(`${SHOP}/data/health`);
    for (const path of builtPaths("route")) {
      const allowed = await asEveryone(path, { method: "OPTIONS" }, (response) => response.headers.get("allow"));
      const methods = allowed.owner.split(", ").filter((method) => !["HEAD", "OPTIONS"].includes(method));
      expect(methods, path).not.toEqual([]);
      for (const method of methods) {
        const told = await asEveryone(path, { method, headers: { "x-stockade-upload": "1" } }, async (response) => {
          await response.body?.cancel();
          return statuses[response.status] ?? response.status;
        });
        expect.soft(told, `${method} ${path}`).toEqual(expectedOf(leastRoleFor(method, path)));
      }
    }
  });

  await test.step("pages", async () => {
    // As in a move from another of the shop's pages, so that the layout's check does not run and cover for the page's.
    const under = (segment, child) => [segment, { children: child }];
    const inShop = under(["shopId", String(shop.id), "d", null], under("elsewhere", ["__PAGE__", {}]));
    const tree = encodeURIComponent(JSON.stringify(under("", under("shops", inShop))));
    const request = { headers: { rsc: "1", "next-router-state-tree": tree } };
    const refusals = { not_found: "not found", forbidden: "not found", unauthorized: "sent to sign in" };
    expect(builtPaths("page")).toContain(SHOP);
    for (const path of builtPaths("page")) {
      const told = await asEveryone(path, request, async (response) => {
        const body = await response.text();
        if (body.includes('"shops":[') && body.includes('"user":{')) return "the layout ran";
        if (body.includes("NEXT_REDIRECT;replace;/sign-in")) return refusals.unauthorized;
        if (body.includes("NEXT_HTTP_ERROR_FALLBACK;404")) return refusals.not_found;
        return response.ok ? "admitted" : response.status;
      });
      expect.soft(told, path).toEqual(expectedOf(leastRoleFor("GET", path), refusals));
    }
  });
});
