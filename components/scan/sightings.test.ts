import { readFileSync } from "node:fs";
import { expect, it } from "vitest";
import { createSightings, FRAMES_AWAY } from "./sightings";

const scansOf = (frames) => frames.map(createSightings()).filter(Boolean);
const empty = (count) => Array(count).fill([]);

it("scans a barcode once while it stays in view, or blurs for a moment", () => {
  expect(scansOf([...Array(50).fill(["A"]), ...empty(FRAMES_AWAY - 1), ["A"]])).toEqual(["A"]);
});

it("scans the next unit once the first has left the view, and another barcode at once", () => {
  expect(scansOf([["A"], ...empty(FRAMES_AWAY), ["A"], ["B"]])).toEqual(["A", "A", "B"]);
});

it("waits until only one barcode is in view", () => {
  expect(scansOf([["A", "B"], ["B"], ...Array(50).fill(["A", "B"]), ["B"]])).toEqual(["B"]);
});

it("serves the WebAssembly that the reader was built for", () => {
  const pinnedBy = (path) => JSON.parse(readFileSync(path, "utf8")).dependencies["zxing-wasm"];
  expect(pinnedBy("package.json")).toBe(pinnedBy("node_modules/barcode-detector/package.json"));
});
