import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { eq } from "drizzle-orm";
import { expect, it, onTestFinished } from "vitest";
import { freshDatabaseUrl, openTestContext } from "../../../test/context";
import {
  addLocation,
  applyPreview,
  caller,
  choose,
  context,
  kinds,
  known,
  losingAnswer,
  manyRows,
  order,
  passDays,
  preview,
  send,
  stock,
  warnings,
} from "../../../test/imports";
import { readMigrations } from "../../db/driver/migrate";
import { CHUNK_ROWS } from "../../db/queries/imports/previews";
import { importAdditions, importPreviews, imports } from "../../db/schema/imports";
import { restoreIntoEmpty } from "../../runtime/backup/restore";
import { writeBackup } from "../../runtime/backup/write";
import { MIGRATIONS_FOLDER } from "../../runtime/paths";

const FILE = "sku,qty\nA,10";

it("replays the same bytes and options for good, under any name", async () => {
  const first = await send(FILE);
  await order("A", 10, true);
  expect(await send(FILE, { name: "count (1).csv", mode: "set" })).toEqual({ ...first, replayed: true });
  expect(await preview(FILE)).toMatchObject({ applied: true, replayed: true });
  await passDays(400);
  await send("sku,qty\nB,1");
  const late = await send(FILE);
  expect(late).toMatchObject({ replayed: true, created: 1 });
  expect(warnings(late)).toContain("applied_before");
  expect(await stock()).toEqual({ A: 0, B: 1 });
  await send(FILE, { id: "tonight" });
  expect(await stock()).toEqual({ A: 10, B: 1 });
});

it("never reads an applied note as counts, in the dashboard or for a program", async () => {
  await send("sku,qty\nA,90");
  const { previewId } = await send(FILE, { mode: "add" });
  await passDays(3);
  expect(await choose(FILE)).toMatchObject({ previewId, findings: { mode: "add" } });
  for (const mode of [undefined, "set", "add"])
    expect(await send(FILE, { mode })).toMatchObject({ replayed: true, mode: "add" });
  expect(await stock()).toEqual({ A: 100 });
});

it("lets other options take a count's refused rows, and put back nothing that has sold", async () => {
  const file = "sku,qty\nA,10\nB,1\nB,2";
  await send("sku,qty\nA,1\nB,9");
  await send(file);
  await order("A", 4, true);
  expect(kinds((await send(file, { addRepeats: true })).skipped)).toEqual(["2 moved_since"]);
  expect(await stock()).toEqual({ A: 6, B: 3 });
});

it("takes one file for each location that it is sent for", async () => {
  await addLocation("van");
  for (const location of ["main", "van", "van"]) await send(FILE, { mode: "add", location });
  expect((await known("A")).units).toEqual({ main: 10, van: 10 });
});

it("does not add a note again under other options, though its rows were never recorded", async () => {
  await send(FILE, { mode: "add" });
  await context.dbOf(caller.shop).delete(importAdditions).where(eq(importAdditions.shopId, caller.shop.id));
  expect(await send(FILE, { mode: "add", addRepeats: true })).toMatchObject({ replayed: true });
  expect(await stock()).toEqual({ A: 10 });
});

it("finishes an interrupted note days later, and adds each row once", async () => {
  const note = manyRows(2 * CHUNK_ROWS + 1, 3);
  await send(note, { mode: "add" }, losingAnswer("changeStock"));
  await passDays(3);
  expect(await send(note, { mode: "add" })).toMatchObject({ continued: true, changes: { length: 2 * CHUNK_ROWS + 1 } });
  expect(new Set(Object.values(await stock()))).toEqual(new Set([3]));
});

it("takes a count anew whose interrupted import has lost its preview", async () => {
  const file = manyRows(2 * CHUNK_ROWS + 1, 3);
  await send(file, {}, losingAnswer("createSkus"));
  await context.dbOf(caller.shop).delete(importPreviews).where(eq(importPreviews.shopId, caller.shop.id));
  expect(await send(file)).toMatchObject({ applied: true, created: 1 });
});

it("applies only one of two previews that read a note in different ways", async () => {
  const [first, second] = [await choose(FILE, { mode: "add" }), await choose(FILE, { mode: "add", addRepeats: true })];
  await applyPreview(first);
  expect(await applyPreview(second)).toMatchObject({ code: "not_found" });
  expect(await stock()).toEqual({ A: 10 });
});

it("replays an id for good, and refuses it for another file", async () => {
  await send(FILE, { id: "monday" });
  await order("A", 10, true);
  await passDays(1);
  expect(await send(FILE, { id: "monday" })).toMatchObject({ replayed: true, created: 1 });
  expect(await send("sku,qty\nA,3", { id: "monday" })).toMatchObject({ code: "id_reused" });
  expect(await send(FILE, { id: "monday", mode: "add" })).toMatchObject({ code: "id_reused" });
  expect(await stock()).toEqual({ A: 0 });
});

it("applies a file again under a new id, with a warning in its preview", async () => {
  await send(FILE, { mode: "add" });
  const again = { mode: "add", id: "second lorry" };
  expect(warnings(await send(FILE, { ...again, apply: false }))).toContain("same_file");
  await send(FILE, again);
  expect(await stock()).toEqual({ A: 20 });
});

it("adds a file once, though it is sent twice at once or has two previews", async () => {
  const { previewId } = await send(FILE, { mode: "add", apply: false });
  await Promise.all([send(FILE, { mode: "add" }), send(FILE, { mode: "add" })]);
  expect(await send("", { previewId })).toMatchObject({ replayed: true });
  expect(await stock()).toEqual({ A: 10 });
});

it("opens an import that an earlier version recorded, without today's findings", async () => {
  const { previewId } = await send(FILE, { mode: "add" });
  await passDays(2);
  const ofShop = eq(imports.shopId, caller.shop.id);
  const [{ summary }] = await context.dbOf(caller.shop).select().from(imports).where(ofShop);
  const { mode, headerRow, picks, placedBy } = summary.findings;
  await context
    .dbOf(caller.shop)
    .update(imports)
    .set({ summary: { ...summary, findings: { mode, headerRow, picks, placedBy } } })
    .where(ofShop);
  // The rest of that migration is about tables that are at home.
  const converting = readMigrations(MIGRATIONS_FOLDER)[14].statements.filter((each) => !each.includes("`webhooks`"));
  for (const statement of converting) await context.placement.siteOf(caller.shop.shard).db.$client.query(statement);
  expect(await choose(FILE)).toMatchObject({ previewId, findings: { mode: "add", answers: {}, earlierFile: null } });
  expect(await send(FILE)).toMatchObject({ replayed: true, created: 1 });
});

it("still knows a note, and its rows, after a backup is restored", async () => {
  const note = "sku,qty\nA,10\nB,x";
  await send(note, { mode: "add" });
  const folder = await mkdtemp(join(tmpdir(), "stockade-import-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  await writeBackup(context.databases, join(folder, "backup"));
  const databaseUrl = await freshDatabaseUrl();
  await restoreIntoEmpty(databaseUrl, join(folder, "backup"));
  const restored = await openTestContext({ databaseUrl });
  onTestFinished(restored.close);
  expect(await send(note, { mode: "add" }, restored)).toMatchObject({ replayed: true });
  const mended = await send(note.replace("x", "2"), { mode: "add" }, restored);
  expect(mended.changes).toMatchObject([{ sku: "B", after: 2 }]);
});
