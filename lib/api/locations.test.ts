import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { openApiShop, startApi } from "../../test/api";
import type { RunningServer } from "../runtime/server";

let server: RunningServer;
beforeAll(async () => {
  server = await startApi();
});
afterAll(() => server.close());

/** `main` has 6 and `north` has 4, and an order for 7 is paid. */
async function openTwoSites() {
  const { call } = await openApiShop(server, { A: 6 });
  await call("POST /locations", { id: "north", name: "North" });
  await call("POST /stock-changes", { id: "fill", changes: [{ sku: "A", by: 4, location: "north" }] });
  await call("POST /orders", { id: "o", paid: true, lines: [{ sku: "A", quantity: 7 }] });
  const ledger = async () => (await call("GET /skus/A/ledger")).body.items;
  return {
    call,
    ledger,
    move: (id, from, to, quantity) => call("POST /moves", { id, from, to, lines: [{ sku: "A", quantity }] }),
    count: (id, location, expectedActual, actual) =>
      call("POST /stock-changes", { id, changes: [{ sku: "A", location, expectedActual, actual }] }),
    async numbers() {
      const { actual, available } = (await call("GET /skus/A")).body;
      expect((await call("GET /audit")).body.problems).toEqual([]);
      return `${actual}/${available}`;
    },
  };
}

it("adds, renames, orders and deletes locations, each safely twice", async () => {
  const { call } = await openApiShop(server, { A: 1 });
  const ids = async () => (await call("GET /locations")).body.items.map(({ id }) => id);
  expect(await ids()).toEqual(["main", "set-aside"]);

  const north = { id: "北 1", name: "North" };
  const path = `/locations/${encodeURIComponent(north.id)}`;
  expect(await call("POST /locations", north)).toMatchObject({
    status: 201,
    body: { ...north, sells: true, position: 2 },
  });
  expect((await call("POST /locations", north)).status).toBe(200);
  expect((await call("POST /locations", { ...north, sells: false })).body.code).toBe("id_reused");
  expect((await call(`PATCH ${path}`, { name: "Depot", position: 0 })).body).toMatchObject({
    name: "Depot",
    position: 0,
  });
  expect(await ids()).toEqual([north.id, "main", "set-aside"]);
  expect((await call(`PATCH ${path}`, { sells: false })).status).toBe(400);
  expect((await call("PATCH /locations/south", { name: "South" })).status).toBe(404);

  const lines = [{ sku: "A", quantity: 1 }];
  await call("POST /moves", { id: "there", from: "main", to: north.id, lines });
  expect((await call(`DELETE ${path}`)).body.code).toBe("location_in_use");
  await call("POST /moves", { id: "back", from: north.id, to: "main", lines });
  await call("PATCH /skus/A", { bins: { [north.id]: "N-7", main: "M-7" } });
  const foundBy = async (bin) => (await call(`GET /skus?q=${bin}`)).body.items.length;
  expect(await foundBy("N-7")).toBe(1);
  expect((await call(`DELETE ${path}`)).status).toBe(204);
  expect([await foundBy("N-7"), await foundBy("M-7")]).toEqual([0, 1]);
  expect((await call(`DELETE ${path}`)).status).toBe(204);
  expect((await call("DELETE /locations/main")).body.code).toBe("location_in_use");
  expect(await ids()).toEqual(["main", "set-aside"]);
  expect((await call("GET /skus/A/ledger")).body.items[1]).toMatchObject({ location: north.id, units: 0 });
  expect((await call("POST /moves", { id: "again", from: "main", to: north.id, lines })).status).toBe(404);
});

describe("with 6 at main, 4 at north and 7 paid for", () => {
  it("ships from main and then north", async () => {
    const { call, numbers } = await openTwoSites();
    const { body } = await call("POST /orders/o/shipments", { id: "p" });
    expect(body.shipments[0].lines).toEqual([
      { sku: "A", quantity: 6, location: "main" },
      { sku: "A", quantity: 1, location: "north" },
    ]);
    expect(await numbers()).toBe("3/3");
  });

  it("cannot ship it all from north", async () => {
    const { call } = await openTwoSites();
    const { body } = await call("POST /orders/o/shipments", { id: "p", location: "north" });
    expect(body).toMatchObject({ code: "location_short", lines: [{ location: "north", units: 4 }] });
  });

  it("counts one location, down to what is pending", async () => {
    const { count, numbers } = await openTwoSites();
    expect((await count("whole", undefined, 10, 9)).body.code).toBe("location_required");
    expect((await count("stale", "north", 10, 9)).body).toMatchObject({ code: "stale_count", lines: [{ actual: 4 }] });
    expect((await count("one", "north", 4, 1)).status).toBe(201);
    expect(await numbers()).toBe("7/0");
    expect((await count("none", "north", 1, 0)).body.code).toBe("below_pending");
  });

  it("moves units once, at 10/3 in every row and event", async () => {
    const { call, move, ledger } = await openTwoSites();
    const { nextCursor } = (await call("GET /events?after=now")).body;
    const moved = { skus: [{ actual: 10, available: 3, levels: [{ location: "north", units: 10 }] }] };
    expect(await move("m", "main", "north", 6)).toMatchObject({ status: 201, body: moved });
    expect(await move("m", "main", "north", 6)).toMatchObject({ status: 200, body: moved });
    expect((await move("m", "main", "north", 5)).body.code).toBe("id_reused");
    expect((await move("more", "main", "north", 1)).body.code).toBe("location_short");
    expect((await move("round", "north", "north", 1)).status).toBe(400);

    const ends = [
      { kind: "move", actual: 10, available: 3, location: "main", unitsChange: -6, units: 0 },
      { kind: "move", actual: 10, available: 3, location: "north", unitsChange: 6, units: 10 },
    ];
    expect((await ledger()).slice(0, 2).reverse()).toMatchObject(ends);
    expect((await call(`GET /events?after=${nextCursor}`)).body.items).toMatchObject(ends);
  });

  it("gives one location's ledger", async () => {
    const { call, move } = await openTwoSites();
    await move("m", "north", "main", 1);
    const changes = async (location) =>
      (await call(`GET /skus/A/ledger?location=${location}`)).body.items.map(({ unitsChange }) => unitsChange);
    expect([await changes("main"), await changes("north")]).toEqual([
      [1, 6],
      [-1, 4],
    ]);
  });

  it("sets aside no more than is available", async () => {
    const { move, numbers } = await openTwoSites();
    const { body } = await move("three", "main", "set-aside", 3);
    expect(body.skus[0].levels).toContainEqual({ location: "set-aside", units: 3 });
    expect(await numbers()).toBe("7/0");
    expect((await move("one", "main", "set-aside", 1)).body.code).toBe("below_pending");
  });

  it.each([
    [{ location: "set-aside" }, { location: "set-aside", units: 2 }],
    [{ restock: false }, {}],
  ])("keeps a return with %o off sale", async (destination, row) => {
    const { call, numbers, ledger } = await openTwoSites();
    await call("POST /orders/o/shipments", { id: "p" });
    const { body } = await call("POST /orders/o/returns", {
      id: "r",
      lines: [{ sku: "A", quantity: 2 }],
      ...destination,
    });
    expect(body.lines[0].returned).toBe(2);
    expect((await ledger())[0]).toMatchObject({ kind: "return", availableChange: 0, ...row });
    expect(await numbers()).toBe("3/3");
  });
});
