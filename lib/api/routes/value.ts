import { z } from "zod";
import { readValuation, VALUATION_CURSOR, ValuationFilter } from "../../services/value/read-valuation";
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

export const VALUE_ROUTES: Route[] = [
  route({
    name: "getValuation",
    method: "GET",
    path: "/valuation",
    summary: "Value the stock",
    description:
      "Every SKU that had units, in order of code, at the unit cost that it had then. The totals are the whole " +
      "report's, and every page is of the first page's moment.",
    query: z.object({
      at: ValuationFilter.shape.at.describe("Now by default."),
      location: ValuationFilter.shape.location.describe("Counts only the units there."),
      cursor: cursorLike(VALUATION_CURSOR),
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
];
