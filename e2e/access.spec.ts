// Tries every use case and page of the build as people who should not get in. A new one must be for staff if it
// writes and for every member if it reads, until it is named here.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { PACKAGE_ROOT } from "../lib/runtime/paths";
import { createOwnShop } from "../lib/services/shops/membership";
import { ACCOUNT_WRITES, DOWNLOADS, READS, UPLOADS, WRITES } from "../lib/services/use-cases";
import { expect } from "./support/seller";
import { addMember, test as base, newUser, sessionOf } from "./support/team";

const SHOP = "/shops/[shopId]";

const FOR_ANYONE = ["signUpAsOwner", "signIn", "signOut", "signInByLink", "signUpByInvitation"];
const FOR_OWNERS = [
  ...["keys", "createKey", "revokeKey", "renameShop", "deleteEmptyShop", "setCurrency"],
  ...["webhooks", "pause-preview", "createWebhook", "testWebhook", "resumeWebhook", "rotateSecret", "deleteWebhook"],
  ...["createLocation", "editLocation", "deleteLocation", "invite", "revokeInvitation", "changeRole", "removeMember"],
];
const READS_FOR_STAFF = ["import", "import-rows", "refused-rows", "undo", "filling-change"];
const WRITES_FOR_VIEWERS = ["leaveShop", "decideLiveness"];
const PATHS_FOR_ANYONE = ["/sign-in", "/setup", "/join", "/recover", "/icon.svg", "/_not-found", "/_global-error"];
const PATHS_FOR_USERS = ["/", "/welcome"];
/** Under the shop. Any other is for every member. */
const PAGE_ROLES = { "/import": "staff", "/count": "staff", "/settings/keys": "owner", "/connections": "owner" };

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

function leastRoleFor(name: string, writes: boolean) {
  if (FOR_OWNERS.includes(name)) return "owner";
  return (writes ? !WRITES_FOR_VIEWERS.includes(name) : READS_FOR_STAFF.includes(name)) ? "staff" : "viewer";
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
test("every use case and page turns away those who may not use it", async ({ shop, asEveryone }) => {
  await test.step("writes", async () => {
    const actions = Object.entries(manifest("server/server-reference-manifest.json").node);
    const ids = Object.fromEntries(actions.map(([id, { exportedName }]) => [exportedName, id]));
    expect(Object.keys(ids).sort()).toEqual(["write", "writeToAccount"]);
    // No schema accepts null, so whoever is let in changes nothing.
    const call = (action, ...args) =>
      asEveryone(
        `${SHOP}/settings`,
        { method: "POST", headers: { "next-action": ids[action] }, body: JSON.stringify([...args, null]) },
        async (response) => {
          const code = /^\w+:\{"ok":false,"code":"(\w+)"/m.exec(await response.text())?.[1];
          return code === "invalid_request" ? "admitted" : (code ?? "no refusal");
        },
      );
    expect(WRITES).toHaveProperty("changeStock");
    for (const name of Object.keys(WRITES))
      expect.soft(await call("write", shop.id, name), name).toEqual(expectedOf(leastRoleFor(name, true)));
    for (const name of Object.keys(ACCOUNT_WRITES).filter((each) => !FOR_ANYONE.includes(each)))
      expect.soft(await call("writeToAccount", name), name).toEqual(expectedOf("user"));
    for (const name of ["constructor", "shipOrder", "orders"]) {
      expect(new Set(Object.values(await call("write", shop.id, name)))).toEqual(new Set(["not_found"]));
      expect(new Set(Object.values(await call("writeToAccount", name)))).toEqual(new Set(["not_found"]));
    }
  });

  await test.step("reads, downloads and uploads", async () => {
    const statuses = { 401: "unauthorized", 403: "forbidden", 404: "not_found", 200: "admitted" };
    const call = (name, method, headers = { "x-stockade-upload": "1" }) =>
      asEveryone(`${SHOP}/data/${name}`, { method, headers }, async (response) => {
        await response.body?.cancel();
        return statuses[response.status] ?? response.status;
      });
    expect(builtPaths("route")).toEqual([]);
    expect(READS).toHaveProperty("health");
    for (const name of Object.keys({ ...READS, ...DOWNLOADS, ...UPLOADS })) {
      for (const method of ["GET", "POST"])
        expect
          .soft(await call(name, method), `${method} ${name}`)
          .toEqual(expectedOf(leastRoleFor(name, name in UPLOADS)));
    }
    // As another site's form would send it.
    for (const name of Object.keys(UPLOADS)) expect((await call(name, "POST", {})).owner).toBe("forbidden");
    for (const name of ["constructor", "changeStock", "own-shops"])
      expect((await call(name, "POST")).owner).toBe("not_found");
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
      expect
        .soft(told, path)
        .toEqual(
          expectedOf(
            PATHS_FOR_USERS.includes(path) ? "user" : (PAGE_ROLES[path.replace(SHOP, "")] ?? "viewer"),
            refusals,
          ),
        );
    }
  });
});
