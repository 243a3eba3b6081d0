import { describe, expect, it } from "vitest";
import { changeOf, NO_DRAFTS, readEntry, reduceDrafts } from "./drafts";

const mug = { key: "mug", code: "Mug" };
const type = (text, actual = 40) => ({ type: "type", sku: mug, text, actual });
const leave = { type: "leave", key: "mug" };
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

  it("is refused where a negative was pasted", () => {
    expect(readEntry({ text: "-2", pasted: true })).toEqual({ error: "negative" });
  });
});

describe("a draft", () => {
  it("expects the actual that was shown when typing began, until a refusal has shown another", () => {
    const typing = [type("4", 40), type("45", 37)];
    expect(changeOf(after(...typing))).toEqual({ sku: "Mug", actual: 45, expectedActual: 40 });
    const problems = [{ sku: "MUG", code: "stale_count", expectedActual: 40, actual: 37, pending: 0 }];
    expect(changeOf(after(...typing, { type: "refused", problems }))).toMatchObject({ expectedActual: 37 });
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
    expect(after(...visits, { type: "saved" }, { type: "undo" })).toBeUndefined();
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
