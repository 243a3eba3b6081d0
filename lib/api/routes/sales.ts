import { z } from "zod";
import { createSale, editSale, endSale } from "../../services/sales/commands";
import { readSale, readSalePage } from "../../services/sales/read-sale";
import { Id } from "../../stock/commands";
import { CreateSale, EditSale } from "../../stock/commands/sales";
import { type Route, route } from "../route";
import { Sale } from "../schemas";
import { Limit, pageSchema, TextCursor } from "./paging";

const SalePath = z.object({ id: Id.describe("The sale's id, percent-encoded.") });

export const SALE_ROUTES: Route[] = [
  route({
    name: "createSale",
    method: "POST",
    path: "/sales",
    summary: "Schedule a flash sale",
    description:
      "Give `items` for several SKUs, each with its quota, or `sku` and `quota` for one. The sale's orders must fall in " +
      "its window, its quotas and its one limit per buyer. Cancelled and expired orders give their share back. An " +
      "`exclusive` sale is the only way to buy its SKUs from now until it ends, whether or not an order names it. " +
      "Otherwise only orders that name it count, and others draw on the SKUs as usual.",
    body: CreateSale,
    example: {
      id: "spring",
      items: [{ sku: "MUG-BLUE", quota: 20 }],
      exclusive: true,
      perBuyerLimit: 1,
      startsAt: "2035-03-01T09:00:00Z",
      endsAt: "2035-03-01T10:00:00Z",
    },
    status: 201,
    answer: Sale,
    refusals: ["sku_not_found", "sku_in_sale", "id_reused"],
    useCase: createSale,
    input: ({ body }) => body,
    present: ({ sale }) => sale,
  }),
  route({
    name: "listSales",
    method: "GET",
    path: "/sales",
    summary: "List sales",
    description: "Coming, running and past ones, the latest start first.",
    query: z.object({ limit: Limit, cursor: TextCursor }),
    status: 200,
    answer: pageSchema(Sale),
    refusals: [],
    useCase: readSalePage,
    input: ({ query }) => query,
    present: ({ items, nextCursor }) => ({ items, nextCursor }),
  }),
  route({
    name: "getSale",
    method: "GET",
    path: "/sales/{id}",
    summary: "Read a sale",
    description: "Its rules, and how much it has sold of each SKU.",
    params: SalePath,
    status: 200,
    answer: Sale,
    refusals: ["not_found"],
    useCase: readSale,
    input: ({ params }) => ({ saleId: params.id }),
    present: ({ sale }) => sale,
  }),
  route({
    name: "editSale",
    method: "PATCH",
    path: "/sales/{id}",
    summary: "Edit, pause or resume a sale",
    description:
      "All of it or none, and what is left out stays. An exclusive sale stays so throughout. A paused one refuses " +
      "orders with `sale_paused`, and does not end until it is resumed or ended. A limit that is added counts the " +
      "orders placed from then on. A later `endsAt` starts a sale again that ended in the last 12 hours.",
    params: SalePath,
    body: EditSale,
    example: { startsAt: "2035-03-01T09:30:00Z" },
    status: 200,
    answer: Sale,
    refusals: ["not_found", "stale_sale", "sale_ended", "below_sold", "sku_not_found", "sku_in_sale"],
    useCase: editSale,
    input: ({ params, body }) => ({ saleId: params.id, ...body }),
    present: ({ sale }) => sale,
  }),
  route({
    name: "endSale",
    method: "POST",
    path: "/sales/{id}/end",
    summary: "End a sale early",
    description: "Orders that it has already taken stand, and its SKUs sell as usual again.",
    params: SalePath,
    status: 200,
    answer: Sale,
    refusals: ["not_found"],
    useCase: endSale,
    input: ({ params }) => ({ saleId: params.id }),
    present: ({ sale }) => sale,
  }),
];
