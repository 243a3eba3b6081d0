import { describe, expect, it } from "vitest";
import { DETAILS } from "../grid/details";
import { cellKey, MAIN_SHELF } from "../grid/shelves";
import { concernOf } from "./concerns";
import { changeOf, NO_DRAFTS, reduceDrafts } from "./drafts";
import { readEntry } from "./entry";

const mug = { key: "mug", code: "Mug" };
const at = MAIN_SHELF;
const key = cellKey({ sku: mug, at });
const type = (text, actual = 40) => ({ type: "type", sku: mug, at, text, actual });
const leave = { type: "leave", key, actual: 40 };
const after = (...actions) => actions.reduce(reduceDrafts, NO_DRAFTS).drafts.get(key);

describe("an entry", () => {
  it.each([
    [" 12 ", { count: 12 }],
    ["0", { count: 0 }],
    ["1,200", { count: 1200 }],
    ["12.00", { count: 12 }],
    ["１２", { count: 12 }],
    ["＋５", { by: 5 }],
    ["−2", { by: -2 }],
    ["", { error: "blank" }],
    ["2.5", { error: "fraction" }],
    ["2,5", { error: "fraction" }],
    ["1.000", { error: "ambiguous" }],
    ["1000000001", { error: "too_big" }],
    ["-", { error: "not_a_number" }],
    ["++5", { error: "not_a_number" }],
    ["1e3", { error: "not_a_number" }],
  ])("reads %j", (text, entry) => {
    expect(readEntry({ text })).toEqual(entry);
  });

  it.each([
    ["-2", undefined, { error: "negative" }],
    ["+2", undefined, { error: "signed" }],
    ["1,200", undefined, { error: "ambiguous" }],
    ["1.200", ",", { count: 1200 }],
    ["'12", undefined, { count: 12 }],
  ])("reads a pasted %j as the importer does", (text, mark, entry) => {
    expect(readEntry({ text, pasted: { mark } })).toEqual(entry);
  });
});

it.each([
  [40, "239", false],
  [40, "400", true],
  [0, "199", false],
  [0, "+200", true],
  [400, "4", true],
  [1_000, "5000", false],
  [50_000, "104466", true],
])("from %i, %s needs confirming: %s", (seenActual, text, unusual) => {
  expect(concernOf({ sku: mug, at, seenActual, text })?.kind === "unusual").toBe(unusual);
});

describe("a draft", () => {
  it("expects the actual that was shown when its cell got the focus, however it is typed or pasted over", () => {
    const enter = (actual) => ({ type: "enter", key, actual });
    const paste = { type: "paste", inputs: [{ sku: mug, at, text: "45", pasted: {}, actual: 35 }] };
    const draft = after(enter(40), type("4", 37), leave, enter(36), type("45", 36), paste);
    expect(changeOf(draft)).toEqual({ sku: "Mug", location: "main", actual: 45, expectedActual: 40 });
  });

  it("cannot be changed, or undone, while its save is unanswered", () => {
    const sent = { ...after(type("+5")), sentIn: { id: "1" } };
    const paste = { type: "paste", inputs: [{ sku: mug, at, text: "9", actual: 40 }] };
    for (const action of [type("+6"), paste, { type: "escape", key }, { type: "undo" }]) {
      expect(after(type("+5"), { type: "mark", drafts: [sent] }, action)).toBe(sent);
    }
  });

  it("goes once it changes nothing", () => {
    expect(after(type("40"), leave)).toBeUndefined();
    expect(after(type("+0"), leave)).toBeUndefined();
  });

  it("is undone a visit at a time, a discard included", () => {
    const visits = [type("1"), type("12"), leave, type("7"), type("77"), leave];
    expect(after(...visits, { type: "undo" }).text).toBe("12");
    expect(after(...visits, { type: "undo" }, { type: "redo" }).text).toBe("77");
    expect(after(...visits, { type: "discard" }, { type: "undo" }).text).toBe("77");
    expect(after(...visits, { type: "saved", keys: [key] }, { type: "undo" })).toBeUndefined();
  });

  it("loses this visit's typing to Escape, and the rest to a second", () => {
    const pressEscape = { type: "escape", key };
    expect(after(type("12"), leave, type("7"), pressEscape).text).toBe("12");
    expect(after(type("12"), leave, type("7"), pressEscape, pressEscape)).toBeUndefined();
  });

  it("keeps what was typed before a barcode was scanned into it", () => {
    const unscan = (text, isBook) => ({ type: "unscan", key, text, isBook });
    expect(after(type("12"), type("1240123455"), unscan("12", false)).text).toBe("12");
    expect(after(type("40123455"), unscan("40", true))).toBeUndefined();
    const pasted = { type: "paste", inputs: [{ ...type("7"), pasted: {} }] };
    expect(after(pasted, type("40123455"), unscan("7", false))).toEqual(after(pasted));
  });
});

describe("with 6 at main, 4 at north, 2 set aside and 7 pending", () => {
  const levels = { main: 6, north: 4, "set-aside": 2 };
  const line = { sku: mug, stock: { actual: 10, available: 3, levels } };
  const draftAt = (id, text, seenActual = levels[id]) => ({
    sku: mug,
    at: { id, sells: id !== "set-aside" },
    text,
    seenActual,
  });

  it.each([
    [[["north", "1"]], undefined],
    [[["north", "0"]], { kind: "short", short: 1, problem: { location: "north", requested: 6 } }],
    [
      [
        ["north", "0"],
        ["main", "7"],
      ],
      undefined,
    ],
    [
      [
        ["north", "2"],
        ["main", "4"],
      ],
      { kind: "short", short: 1 },
    ],
    [
      [
        ["north", "-5"],
        ["main", "20"],
      ],
      { problem: { code: "location_short", units: 4, requested: 5 } },
    ],
    [[["north", "3", 5]], { kind: "stale" }],
    [[["set-aside", "0"]], undefined],
  ])("the first of %j has the concern %j", (typed, expected) => {
    const drafts = typed.map((each) => draftAt(...each));
    const concern = concernOf(drafts[0], line, drafts);
    if (expected) expect(concern).toMatchObject(expected);
    else expect(concern).toBeUndefined();
  });
});

it.each([
  ["2", "2.0000"],
  ["2,50", "2.5000"],
  ["１２.１２５", "12.1250"],
  ["", null],
  ["1,200", undefined],
  ["1,200.50", "1200.5000"],
  ["-1", undefined],
  ["1.23456", undefined],
])("a typed cost of %j is %j", (text, cost) => {
  expect(DETAILS.cost.read(text)?.unitCost).toBe(cost);
});
