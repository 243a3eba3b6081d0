import { z } from "zod";
import { REPORT_CURSOR } from "../../services/value/kept-reports";
import { PeriodFilter, readMovements } from "../../services/value/read-movements";
import { readValuation, ValuationFilter } from "../../services/value/read-valuation";
import { REASONS } from "../../stock/records/ledger";
import { IN_TRANSIT } from "../../stock/views/valuation";
import { type Route, route } from "../route";
import { Money } from "../schemas";
import { cursorLike, Limit } from "./paging";

const Level = z.object({
  location: z.string().describe(`\`${IN_TRANSIT}\` for units between two locations.`),
  units: z.int(),
  value: Money.nullable(),
});

const Valuation = z
  .object({
    at: z.string().meta({ format: "date-time" }),
    currency: z.string().describe("ISO 4217."),
    total: Money,
    units: z.int(),
    skusWithoutCost: z.int().describe("Of those with units. They are in `units`, and not in `total`."),
    locations: z.array(Level).describe("Each location's totals."),
    items: z.array(
      z.object({
        sku: z.string(),
        name: z.string(),
        archived: z.boolean(),
        units: z.int(),
        unitCost: Money.nullable(),
        value: Money.nullable(),
        levels: z.array(Level),
      }),
    ),
    nextCursor: z.string().nullable().describe("Null on the last page."),
  })
  .meta({ id: "Valuation" });

function figuresOf<Value extends z.ZodType>(value: Value) {
  const figure = z.object({ units: z.int(), value });
  return z.object({
    opening: figure,
    received: figure.describe("From suppliers, at what was paid, less corrections."),
    sold: figure.describe("The cost of the goods that shipped."),
    returned: figure.describe("Back in stock, at the cost at which they left."),
    lost: figure.describe("Written off, counted short or lost in transit."),
    found: figure.describe("Counted over or added, as a new SKU's first units are."),
    revalued: figure.describe("By a change of cost or a correction. It has no units."),
    closing: figure,
    lostByReason: z.array(figure.extend({ reason: z.enum(REASONS) })),
  });
}

const Movements = z
  .object({
    from: z.string().meta({ format: "date-time" }).nullable(),
    to: z.string().meta({ format: "date-time" }),
    currency: z.string().describe("ISO 4217."),
    totals: figuresOf(Money),
    skusWithoutCost: z.int().describe("Of those listed, at the period's end. Their units are in `totals`."),
    items: z.array(figuresOf(Money.nullable()).extend({ sku: z.string(), name: z.string() })),
    nextCursor: z.string().nullable().describe("Null on the last page."),
  })
  .meta({ id: "Movements" });

export const VALUE_ROUTES: Route[] = [
  route({
    name: "getValuation",
    method: "GET",
    path: "/valuation",
    summary: "Value the stock",
    description:
      "Every SKU that had units, in order of code, with what they were worth then. The totals are the whole " +
      "report's, and every page is of the first page's moment.",
    query: z.object({
      at: ValuationFilter.shape.at.describe("Now by default."),
      location: ValuationFilter.shape.location.describe("Counts only the units there."),
      cursor: cursorLike(REPORT_CURSOR),
      limit: Limit,
    }),
    status: 200,
    answer: Valuation,
    refusals: ["location_not_found", "busy"],
    useCase: readValuation,
    input: ({ query }) => query,
    present: ({ at, currency, total, units, skusWithoutCost, locations, items, nextCursor }) => ({
      at,
      currency,
      total,
      units,
      skusWithoutCost,
      locations,
      items,
      nextCursor,
    }),
  }),
  route({
    name: "getValuationMovements",
    method: "GET",
    path: "/valuation/movements",
    summary: "Explain a period's change in value",
    description:
      "opening + received − sold + returned − lost + found + revalued = closing, in units and in value, for each SKU " +
      "and in total. A value is null where the SKU had no cost. Every page is of the first page's period.",
    query: z.object({
      from: PeriodFilter.shape.from.describe("The period's first moment. The start of the history by default."),
      to: PeriodFilter.shape.to.describe("The first moment after it. Now by default."),
      cursor: cursorLike(REPORT_CURSOR),
      limit: Limit,
    }),
    status: 200,
    answer: Movements,
    refusals: ["busy"],
    useCase: readMovements,
    input: ({ query }) => query,
    present: ({ from, to, currency, totals, skusWithoutCost, items, nextCursor }) => ({
      from,
      to,
      currency,
      totals,
      skusWithoutCost,
      items,
      nextCursor,
    }),
  }),
];
