import { afterAll, beforeAll, expect, it } from "vitest";
import { openAuditedShop, startApi } from "../../../test/api";
import { shopOf } from "../../../test/shops";
import type { RunningServer } from "../../runtime/server";
import { deleteSupplier, listSuppliers, renameSupplier, setLeadTime } from "./suppliers";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

/** A is ordered from the mistyped Acem, whose lead time is 9 days, and B is from Kiln. */
async function openShop() {
  const { call, shopId } = await openAuditedShop(server, { A: 0, B: 0 });
  const caller = { shop: await shopOf(server.context, shopId), actor: "cli" };
  const run = (useCase, input?) => useCase(server.context, caller, input);
  await call("POST /deliveries", { id: "po", to: "main", supplier: "Acem", lines: [{ sku: "A", quantity: 1 }] });
  await call("PATCH /skus/B", { supplier: "Kiln" });
  await run(setLeadTime, { name: "Acem", leadTimeDays: 9 });
  return {
    call,
    rename: (name, newName, merge = false) => run(renameSupplier, { name, newName, merge }),
    remove: (name) => run(deleteSupplier, { name }),
    listed: async () => (await run(listSuppliers)).suppliers.map((each) => Object.values(each).flat().join(" ").trim()),
    /** Of A, of B, and of the purchase order. */
    named: async () =>
      [...(await call("GET /skus")).body.items, (await call("GET /deliveries/po")).body].map(
        ({ supplier }) => supplier,
      ),
  };
}

it("renames a supplier on its SKUs and orders, also twice and back, and its old name still finds it", async () => {
  const { call, rename, listed, named } = await openShop();
  for (const _ of [1, 2]) expect(await rename("Acem", "Acme")).toEqual({ ok: true });
  await call("PATCH /skus/B", { supplier: "acem" });
  expect([await listed(), await named()]).toEqual([
    ["Acme 9 Acem", "Kiln"],
    ["Acme", "Acme", "Acme"],
  ]);
  await rename("Acme", "ACME");
  expect([await listed(), await named()]).toEqual([
    ["ACME 9 Acem", "Kiln"],
    ["ACME", "ACME", "ACME"],
  ]);
  await rename("ACME", "Acem");
  expect([await listed(), await named()]).toEqual([
    ["Acem 9 ACME", "Kiln"],
    ["Acem", "Acem", "Acem"],
  ]);
  expect(await rename("Nobody", "Somebody")).toMatchObject({ code: "not_found" });
});

it("merges two only when asked to, and lets a wrong merge be taken apart", async () => {
  const { call, rename, remove, listed, named } = await openShop();
  expect(await rename("Acem", "kiln")).toMatchObject({ code: "supplier_exists", supplier: "Kiln" });
  await rename("Acem", "kiln", true);
  expect([await listed(), await named()]).toEqual([["Kiln 9 Acem"], ["Kiln", "Kiln", "Kiln"]]);
  await remove("Acem");
  await call("PATCH /skus/A", { supplier: "Acem" });
  expect(await named()).toEqual(["Acem", "Kiln", "Acem"]);
});

it("deletes a supplier once it has no open order under any of its names", async () => {
  const { call, rename, remove, listed, named } = await openShop();
  await rename("Acem", "Acme");
  expect(await remove("Acme")).toMatchObject({ code: "supplier_in_use", supplier: "Acme" });
  await call("POST /deliveries/po/close");
  for (const _ of [1, 2]) expect(await remove("acme")).toEqual({ ok: true });
  expect([await listed(), await named()]).toEqual([["Kiln"], [null, "Kiln", "Acem"]]);
});
