import { z } from "zod";
import { createSale, endSale } from "../../services/sales/commands";
import { readSale } from "../../services/sales/read-sale";
import { CreateSale, Id } from "../../stock/commands";
import { type Route, route } from "../route";
import { Sale } from "../schemas";

const SalePath = z.object({ id: Id.describe("The sale's id, percent-encoded.") });

export const SALE_ROUTES: Route[] = [
  route({
    name: "createSale",
    method: "POST",
    path: "/sales",
    summary: "Schedule a flash sale",
    description:
      "Orders that name the sale must fall in its window, its quota and its limit per buyer. Cancelled and expired " +
      "orders give their share back. Other orders draw on the SKU as usual.",
    body: CreateSale,
    example: {
      id: "spring",
      sku: "MUG-BLUE",
      quota: 20,
      perBuyerLimit: 1,
      startsAt: "2035-03-01T09:00:00Z",
      endsAt: "2035-03-01T10:00:00Z",
    },
    status: 201,
    answer: Sale,
    refusals: ["sku_not_found", "id_reused"],
    run: (context, caller, { body }) => createSale(context, caller, body),
    present: ({ sale }) => sale,
  }),
  route({
    name: "getSale",
    method: "GET",
    path: "/sales/{id}",
    summary: "Read a sale",
    description: "Its rules, and how much it has sold.",
    params: SalePath,
    status: 200,
    answer: Sale,
    refusals: ["not_found"],
    run: (context, caller, { params }) => readSale(context, caller, { saleId: params.id }),
    present: ({ sale }) => sale,
  }),
  route({
    name: "endSale",
    method: "POST",
    path: "/sales/{id}/end",
    summary: "End a sale early",
    description: "Orders that it has already taken stand.",
    params: SalePath,
    status: 200,
    answer: Sale,
    refusals: ["not_found"],
    run: (context, caller, { params }) => endSale(context, caller, { saleId: params.id }),
    present: ({ sale }) => sale,
  }),
];
