// The shops that the model test trades in, what it does there, and what it must have met by the end.
import fc from "fast-check";

const count = (max) => fc.integer({ min: 1, max });
const orderId = count(4).map((n) => `o${n}`);
const partId = count(8).map((n) => `p${n}`);
/** Seldom used twice. */
const newId = count(1_000).map((n) => `p${n}`);
const deliveryId = fc.constantFrom("d1", "d2");
const sku = fc.constantFrom("A", "B");
const unitsOf = (max, ...sets) =>
  fc.oneof(...sets.map((skus) => fc.record(Object.fromEntries([...skus].map((each) => [each, count(max)])))));
const units = (max) => unitsOf(max, "A", "B", "AB");
const cart = (max) => unitsOf(max, "A", "A", "B", "AB", "S", "SM", "AM");
/** X and Y are codes that A or B may be given. */
const anyCodes = (max) =>
  fc.oneof({ weight: 4, arbitrary: cart(max) }, { weight: 1, arbitrary: unitsOf(max, "X", "AX", "XY") });
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 3 });
const buyer = fc.constantFrom("b1", "b2");
const options = fc.oneof(
  fc.record({ paid: fc.boolean(), buyer }),
  fc.record({ paid: fc.boolean(), sale: fc.constant("sale"), buyer }),
);
const location = fc.constantFrom(undefined, "main", "north", "set-aside");
const change = fc.oneof(
  fc.record({ sku, location, by: fc.integer({ min: -6, max: 3 }) }),
  fc.record({ sku, location, actual: fc.nat(9), expectedActual: fc.constantFrom(0, 6, 8) }),
);
const action = (weight, name, ...args) => ({ weight, arbitrary: fc.tuple(fc.constant(name), ...args) });
const way = (weight, from, to) => action(weight, "move", partId, fc.constant(from), fc.constant(to), units(4));

const PLAIN = [
  action(10, "place", orderId, anyCodes(4), options),
  action(2, "rename", sku, fc.constantFrom("X", "Y")),
  action(6, "amend", orderId, partId, cart(4)),
  action(4, "pay", orderId),
  action(1, "cancel", orderId),
  action(2, "cancelPart", orderId, partId, units(2)),
  action(5, "ship", orderId, partId, maybe(units(2)), fc.constantFrom({}, {}, { location: "north" })),
  action(3, "takeBack", orderId, partId, units(1), fc.constantFrom({}, { location: "set-aside" }, { restock: false })),
  action(4, "change", fc.tuple(change), partId),
  ...[way(2, "main", "north"), way(1, "main", "set-aside"), way(1, "set-aside", "north")],
  action(
    2,
    "send",
    deliveryId,
    units(3),
    fc.constantFrom({ from: "main", to: "north" }, { supplier: "Kiln", to: "main" }),
  ),
  action(3, "receive", deliveryId, partId, maybe(units(2))),
  action(1, "closeDelivery", deliveryId, fc.constantFrom("lost", "back")),
  action(2, "amendDelivery", deliveryId, partId, units(4)),
  action(10, "mend", fc.nat(), partId, fc.record({ A: fc.nat(3), B: fc.nat(3) }, { requiredKeys: ["A"] })),
  action(3, "expire", orderId),
  action(3, "retry", fc.nat()),
  action(1, "wipe"),
  action(2, "forget"),
];

const paid = fc.constantFrom(true, true, false);
const named = (max, ...sets) => unitsOf(max, ...sets.map((set) => set.split(", ")));
const recipe = (...sets) => named(2, ...sets);
const giftCart = named(2, "BOX", "BOX", "BOX", "BOX, A", "BOX, KIT", "KIT", "SET", "SET, S", "B");
const giftPart = named(1, "BOX", "A in BOX", "B in BOX", "BOX, B in BOX", "A");
const destination = fc.constantFrom({}, {}, { location: "set-aside" }, { restock: false });
const origin = fc.constantFrom({}, {}, {}, { location: "north" });
const restock = (weight, skus, min, max) =>
  action(weight, "change", fc.tuple(fc.record({ sku: fc.constantFrom(...skus), by: fc.integer({ min, max }) })), newId);
const mend = (weight) => action(weight, "mend", fc.nat(), newId, fc.record({ A: fc.nat(2) }));

const anyOrderId = count(12).map((n) => `o${n}`);
const mayWait = fc.constantFrom({ preorder: true }, { preorder: true }, { preorder: true }, {});

/** A step on an order that it suits, since few would by chance. `stepOf` gets that order's unshipped units. */
function aimed(weight, statuses: string, stepOf, ...args) {
  const aim = (model, pick, ...rest) => {
    const suited = [...model.orders].filter(([, order]) => order.content && statuses.includes(order.status));
    const [id, order] = suited[pick % suited.length] ?? ["o1", { left: { A: 1 }, recipes: {} }];
    const left = Object.fromEntries(Object.entries<number>(order.left).filter(([, units]) => units > 0));
    return stepOf({ ...order, id, left, first: Object.keys(left)[0] }, ...rest);
  };
  return action(weight, aim, fc.nat(), ...args);
}

/** One of its first line, with a bundle's parts named in place of it. */
function partsOfFirst({ first, recipes }) {
  const parts = Object.entries(recipes[first] ?? {}).map(([sku, each]) => [`${sku} in ${first}`, each]);
  return recipes[first] ? Object.fromEntries(parts) : { [first]: 1 };
}

/** Steps that seldom follow one another by chance. */
const series = (weight, stepsOf, ...args) => ({ weight, arbitrary: fc.tuple(...args).map((each) => stepsOf(...each)) });

const orderSteps = (cart, terms) => [
  aimed(3, "held paid expired", ({ id }, ...rest) => ["amend", id, ...rest], newId, cart, terms),
  aimed(
    3,
    "held paid expired",
    ({ id, left, first }, partId, terms) => ["amend", id, partId, { ...left, [first]: left[first] + 1 }, terms],
    newId,
    terms,
  ),
  aimed(3, "held", ({ id }) => ["expire", id]),
  aimed(2, "held", ({ id }) => ["pay", id]),
  aimed(3, "expired", ({ id }) => ["pay", id]),
  aimed(1, "held paid expired", ({ id }) => ["cancel", id]),
  aimed(2, "held paid expired", ({ id, first }, partId) => ["cancelPart", id, partId, { [first]: 1 }], newId),
  aimed(3, "paid", ({ id }, partId, from) => ["ship", id, partId, undefined, from], newId, origin),
  aimed(2, "paid", ({ id, first }, partId) => ["ship", id, partId, { [first]: 1 }, {}], newId),
  aimed(2, "paid", (order, partId) => ["ship", order.id, partId, partsOfFirst(order), {}], newId),
  action(2, "retry", fc.nat()),
  action(1, "wipe"),
  action(1, "forget"),
];

/** KIT is a plain SKU at first, and may be one again. S is in the drop, and so is SET. */
const BUNDLES = [
  action(9, "place", anyOrderId, giftCart, fc.record({ paid, buyer })),
  action(1, "place", anyOrderId, giftCart, fc.record({ paid, buyer, sale: fc.constant("sale") })),
  action(4, "bundle", fc.constant("BOX"), recipe("A", "A, B", "A, B", "B", "A, B", "A, S", "BOX", "A, KIT")),
  action(2, "bundle", fc.constant("KIT"), fc.option(recipe("B", "A, B", "BOX"), { freq: 3 })),
  action(1, "bundle", sku, recipe("S")),
  action(1, "takePreorders", fc.constantFrom("BOX", "KIT"), fc.constantFrom(2, null, null)),
  action(1, "rename", sku, fc.constantFrom("X", "Y")),
  aimed(2, "paid", ({ id }, partId, units) => ["ship", id, partId, units, {}], newId, named(2, "A in BOX", "B in BOX")),
  aimed(2, "paid shipped", ({ id }, ...rest) => ["takeBack", id, ...rest], newId, giftPart, destination),
  restock(3, ["A", "B", "BOX", "KIT"], -2, 3),
  action(1, "move", newId, fc.constant("main"), fc.constant("north"), named(6, "A", "A, B", "BOX")),
  action(1, "send", deliveryId, named(2, "BOX", "KIT"), fc.constant({ supplier: "Kiln", to: "main" })),
  series(
    2,
    (id, kept, parts) => [
      ["place", id, { BOX: 1, B: 1 }, { paid: false, buyer: "b1" }],
      ["amend", id, "less", kept],
      ["bundle", "BOX", parts],
      ["amend", id, "more", { BOX: 2 }],
    ],
    newId,
    fc.constantFrom({ B: 1 }, { BOX: 1 }),
    fc.oneof(recipe("A", "B", "A, B"), fc.constant(null)),
  ),
  mend(10),
  ...orderSteps(giftCart, fc.constant({})),
];

const waitingCart = named(3, "A", "A", "A", "A", "A, B", "B", "BOX, A", "BOX", "S");
const terms = fc.tuple(fc.record({ paid: fc.boolean(), buyer }), mayWait).map(([own, wait]) => ({ ...own, ...wait }));
const source = fc.constantFrom({ supplier: "Kiln", to: "main" }, { from: "set-aside", to: "north" });

const PREORDERS = [
  action(14, "place", anyOrderId, waitingCart, terms),
  action(1, "takePreorders", sku, fc.constantFrom(3, 9, "incoming", null)),
  restock(3, ["A", "A", "B"], -2, 2),
  way(1, "set-aside", "main"),
  action(1, "send", deliveryId, units(4), source),
  action(5, "receive", fc.constantFrom("po", "po", "po", "d1"), newId, unitsOf(2, "A", "A", "AB")),
  action(9, "fill"),
  series(
    3,
    (id, A, right) => [["receive", "po", id, { A }], ["fill"], ["correct", "po", id, id, { A: right }]],
    newId,
    count(4),
    fc.nat(1),
  ),
  series(1, (id, by) => [["change", [{ sku: "A", by }], id], ["fill"], ["undo", "change", id]], newId, count(3)),
  mend(7),
  ...orderSteps(waitingCart, mayWait),
];

const steps = (actions) =>
  fc
    .array(fc.oneof(...actions), { minLength: 60, maxLength: 70, size: "max" })
    .map((drawn) => drawn.flatMap((step) => (Array.isArray(step[0]) ? step : [step])));
const done = (...names) => names.map((name) => `${name} ok`);

export const SCENES = {
  "plain SKUs": {
    stock: { A: 8, B: 6, S: 9, M: 9 },
    sales: [
      { id: "sale", quotas: { A: 4 }, perBuyerLimit: 3 },
      { id: "drop", quotas: { S: 3, M: 4 }, perBuyerLimit: 4, exclusive: true },
    ],
    opening: [],
    steps: steps(PLAIN),
    runs: 20,
    wanted: [
      ...["insufficient_stock", "below_pending", "stale_count", "id_reused", "exceeds_order", "buyer_limit"],
      ...["order_not_paid", "order_cancelled", "sale_sold_out", "location_short", "location_required"],
      "exceeds_delivery",
      ...done("takeBack", "amend", "ship", "move", "send", "receive", "closeDelivery"),
      ...done("rename", "amendDelivery", "correct", "undoShipment", "undoReturn", "undo"),
    ],
  },
  bundles: {
    stock: { A: 24, B: 16, S: 6, BOX: 0, KIT: 0, SET: 0 },
    sales: [
      { id: "sale", quotas: { BOX: 2 }, perBuyerLimit: 2 },
      { id: "drop", quotas: { S: 3, SET: 2 }, perBuyerLimit: 3, exclusive: true },
    ],
    opening: [
      ["bundle", "BOX", { A: 2, B: 1 }],
      ["bundle", "SET", { S: 2, B: 1 }],
    ],
    steps: steps(BUNDLES),
    runs: 8,
    wanted: [
      ...["place insufficient_stock", "place sale_sold_out", "place sku_in_sale", "change sku_is_bundle"],
      ...["bundle sku_is_part", "bundle sku_is_bundle", "bundle sku_has_stock", "bundle invalid_request"],
      ...["ship invalid_request", "takeBack exceeds_order", "a drop sells a bundle"],
      ...["a bundle is held by its old recipe", "an order takes a new recipe", "a bundle is cancelled"],
      ...["a bundle ships by its old recipe", "a bundle comes back by its old recipe", "a bundle is unshipped"],
      ...["a bundle is unreturned", "a part ships", "a part comes back", "a part is unreturned"],
    ],
  },
  "pre-orders": {
    stock: { A: 1, B: 2, S: 1, BOX: 0 },
    sales: [{ id: "drop", quotas: { S: 4 }, perBuyerLimit: 3, exclusive: true }],
    opening: [
      ["bundle", "BOX", { A: 1, B: 1 }],
      ["takePreorders", "A", 7],
      ["takePreorders", "B", "incoming"],
      ["takePreorders", "S", 5],
      ["send", "po", { A: 20, B: 4 }, { supplier: "Kiln", to: "main" }],
      ["change", [{ sku: "A", by: 6, location: "set-aside" }], "spare"],
    ],
    steps: steps(PREORDERS),
    runs: 8,
    wanted: [
      ...["place insufficient_stock", "ship order_waiting", "change below_pending", "a drop sells a pre-order"],
      ...["a line is filled", "a line is filled in part", "a later order waits on", "a waiting order expires"],
      ...["a late payment waits", "a waiting order ships what is there", "a cancellation drops waiting units first"],
      ...["a mend has an order wait again", "a mend takes earmarked units", "an order waits for what suppliers owe"],
    ],
  },
};
