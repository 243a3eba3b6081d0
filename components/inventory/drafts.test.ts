import { describe, expect, it } from "vitest";
import { concernOf } from "./concerns";
import { changeOf, NO_DRAFTS, reduceDrafts } from "./drafts";
import { readEntry } from "./entry";

const mug = { key: "mug", code: "Mug" };
const type = (text, actual = 40) => ({ type: "type", sku: mug, text, actual });
const leave = { type: "leave", key: "mug", actual: 40 };
const after = (...actions) => actions.reduce(reduceDrafts, NO_DRAFTS).drafts.get("mug");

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
  expect(concernOf({ sku: mug, seenActual, text })?.kind === "unusual").toBe(unusual);
});

describe("a draft", () => {
  it("expects the actual that was shown when its cell got the focus, however it is typed or pasted over", () => {
    const enter = (actual) => ({ type: "enter", key: "mug", actual });
    const paste = { type: "paste", inputs: [{ sku: mug, text: "45", pasted: {}, actual: 35 }] };
    const draft = after(enter(40), type("4", 37), leave, enter(36), type("45", 36), paste);
    expect(changeOf(draft)).toEqual({ sku: "Mug", actual: 45, expectedActual: 40 });
  });

  it("cannot be changed, or undone, while its save is unanswered", () => {
    const sent = { ...after(type("+5")), sentIn: { id: "1" } };
    const paste = { type: "paste", inputs: [{ sku: mug, text: "9", actual: 40 }] };
    for (const action of [type("+6"), paste, { type: "escape", key: "mug" }, { type: "undo" }]) {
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
    expect(after(...visits, { type: "saved", keys: ["mug"] }, { type: "undo" })).toBeUndefined();
  });

  it("loses this visit's typing to Escape, and the rest to a second", () => {
    const pressEscape = { type: "escape", key: "mug" };
    expect(after(type("12"), leave, type("7"), pressEscape).text).toBe("12");
    expect(after(type("12"), leave, type("7"), pressEscape, pressEscape)).toBeUndefined();
  });

  it("keeps what was typed before a barcode was scanned into it", () => {
    expect(after(type("1240123455"), leave, { type: "unscan", key: "mug", code: "40123455" }).text).toBe("12");
  });
});
