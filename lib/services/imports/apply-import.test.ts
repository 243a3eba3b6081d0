import { eq } from "drizzle-orm";
import { expect, it } from "vitest";
import { caller, context, order, preview, send, stock } from "../../../test/imports";
import { importPreviews, imports } from "../../db/schema/imports";

const FILE = "sku,qty\nA,10";

async function passADay() {
  const dayAgoMs = Date.now() - 25 * 3_600_000;
  await context.db.update(imports).set({ startedAtMs: dayAgoMs }).where(eq(imports.shopId, caller.shop.id));
  await context.db
    .update(importPreviews)
    .set({ createdAtMs: dayAgoMs })
    .where(eq(importPreviews.shopId, caller.shop.id));
}

it("replays the same bytes and options for a day, under any name", async () => {
  const first = await send(FILE);
  await order("A", 10, true);
  expect(await send(FILE, { name: "count (1).csv", mode: "set" })).toEqual({ ...first, replayed: true });
  expect(await preview(FILE)).toMatchObject({ applied: true, replayed: true });
  expect(await stock()).toEqual({ A: 0 });
  await passADay();
  expect(await send(FILE)).toMatchObject({ replayed: false, changed: 1 });
  expect(await stock()).toEqual({ A: 10 });
});

it("replays an id for good, and refuses it for another file", async () => {
  await send(FILE, { id: "monday" });
  await order("A", 10, true);
  await passADay();
  expect(await send(FILE, { id: "monday" })).toMatchObject({ replayed: true, created: 1 });
  expect(await send("sku,qty\nA,3", { id: "monday" })).toMatchObject({ code: "id_reused" });
  expect(await send(FILE, { id: "monday", mode: "add" })).toMatchObject({ code: "id_reused" });
  expect(await stock()).toEqual({ A: 0 });
});

it("applies a file again under a new id, with a warning in its preview", async () => {
  await send(FILE, { mode: "add" });
  const again = { mode: "add", id: "second lorry" };
  expect(await send(FILE, { ...again, apply: false })).toMatchObject({ warnings: [{ kind: "same_file" }] });
  await send(FILE, again);
  expect(await stock()).toEqual({ A: 20 });
});

it("adds a file once, though it is sent twice at once or has two previews", async () => {
  const { previewId } = await send(FILE, { mode: "add", apply: false });
  await Promise.all([send(FILE, { mode: "add" }), send(FILE, { mode: "add" })]);
  expect(await send("", { previewId })).toMatchObject({ replayed: true });
  expect(await stock()).toEqual({ A: 10 });
});
