import { expect, it } from "vitest";
import { fillParcel, gatherBundles } from "./order-bundles";

const parts = [
  { sku: "BEAN", quantity: 2 },
  { sku: "MUG", quantity: 1 },
];
const piece = (sku, quantity, location = "main") => ({ sku, quantity, location, bundle: "BOX" });
const gather = (...lines) => gatherBundles(lines, new Map([["BOX", parts]]));

it("gathers parts into bundles only where they come to whole ones", () => {
  expect(gather(piece("BEAN", 4), piece("MUG", 2), piece("BEAN", 2, "north"), piece("MUG", 1, "north"))).toEqual([
    { sku: "BOX", quantity: 2, location: "main" },
    { sku: "BOX", quantity: 1, location: "north" },
  ]);
  const spread = [piece("BEAN", 2), piece("MUG", 1, "north")];
  expect(gather(...spread)).toEqual([{ sku: "BOX", quantity: 1, pieces: spread }]);
  for (const uneven of [[piece("MUG", 1)], [piece("BEAN", 2), piece("MUG", 2)]])
    expect(gather(...uneven)).toEqual(uneven);
});

it.each([
  [{ BEAN: 5, MUG: 2 }, [1, 2], [0, 0]],
  [{ BEAN: 2, MUG: 1 }, [0, 1], [0, 0]],
  [{ BEAN: 5, MUG: 1 }, [1, 1], [2, 0]],
  [{ BEAN: 1, MUG: 2 }, [1, 0], [0, 2]],
])("fills a parcel of %j with whole bundles first", (packed, counts, left) => {
  const owed = [
    { sku: "BEAN", quantity: 1 },
    { sku: "BOX", quantity: 2, parts },
  ];
  const { items, over } = fillParcel(owed, new Map(Object.entries(packed)));
  expect([items.map((item) => item.packed), [...over.values()]]).toEqual([counts, left]);
});
