import { z } from "zod";
import { archiveSkus, changeStock } from "../../services/catalogue/commands";
import { createProduct } from "../../services/catalogue/create-product";
import { listSkus } from "../../services/catalogue/list-skus";
import { readProduct } from "../../services/catalogue/read-product";
import { readSku } from "../../services/catalogue/read-sku";
import { readSkuLedger } from "../../services/history/read-sku-ledger";
import { auditShop } from "../../services/sync/audit-shop";
import { ChangeStock, CreateProduct, Id, OptionalName, SkuCode } from "../../stock/commands";
import { SEQ_CURSOR_PATTERN } from "../../stock/cursor";
import { type Route, route } from "../route";
import { Audit, LedgerEntry, Product, Sku, SkuStock } from "../schemas";
import { cursorLike, Limit, pageSchema } from "./paging";

const SkuPath = z.object({ code: SkuCode.describe("In any letter case, percent-encoded.") });

export const STOCK_ROUTES: Route[] = [
  route({
    name: "createProduct",
    method: "POST",
    path: "/products",
    summary: "Create a product",
    description: "Creates all its SKUs or none. An archived code comes back with its history.",
    body: CreateProduct,
    example: { name: "Mug", skus: [{ code: "MUG-BLUE", name: "Blue", actual: 40 }] },
    status: 201,
    answer: Product,
    refusals: ["sku_exists"],
    run: (context, caller, { body }) => createProduct(context, caller, body),
    present: ({ product }) => product,
  }),
  route({
    name: "getProduct",
    method: "GET",
    path: "/products/{id}",
    summary: "Read a product",
    description: "Its numbers are the sums of its SKUs', read at one instant.",
    params: z.object({ id: Id }),
    status: 200,
    answer: Product,
    refusals: ["not_found"],
    run: (context, caller, { params }) => readProduct(context, caller, params),
    present: ({ product }) => product,
  }),
  route({
    name: "listSkus",
    method: "GET",
    path: "/skus",
    summary: "List SKUs",
    description: "In order of code, without archived ones.",
    query: z.object({
      q: OptionalName.describe("Part of a code, of a SKU's name or of its product's name."),
      limit: Limit,
      cursor: cursorLike(/^[\w-]{2,700}$/),
    }),
    status: 200,
    answer: pageSchema(Sku),
    refusals: [],
    run: (context, caller, { query }) => listSkus(context, caller, query),
    present: ({ items, nextCursor }) => ({ items, nextCursor }),
  }),
  route({
    name: "getSku",
    method: "GET",
    path: "/skus/{code}",
    summary: "Read a SKU",
    description: "Its live numbers from Redis, and MySQL's beside them.",
    params: SkuPath,
    status: 200,
    answer: Sku,
    refusals: ["sku_not_found"],
    run: (context, caller, { params }) => readSku(context, caller, params),
    present: ({ sku }) => sku,
  }),
  route({
    name: "archiveSku",
    method: "DELETE",
    path: "/skus/{code}",
    summary: "Archive a SKU",
    description: "It can no longer be ordered. Its ledger stays readable.",
    params: SkuPath,
    status: 204,
    refusals: ["sku_not_found", "sku_has_open_orders"],
    run: (context, caller, { params }) => archiveSkus(context, caller, { codes: [params.code] }),
  }),
  route({
    name: "getSkuLedger",
    method: "GET",
    path: "/skus/{code}/ledger",
    summary: "Read a SKU's ledger",
    description: "Every change, newest first, with who made it and why. The changes add up to the stock.",
    params: SkuPath,
    query: z.object({ limit: Limit, cursor: cursorLike(SEQ_CURSOR_PATTERN) }),
    status: 200,
    answer: pageSchema(LedgerEntry),
    refusals: ["sku_not_found"],
    run: (context, caller, { params, query }) => readSkuLedger(context, caller, { ...params, ...query }),
    present: ({ items, nextCursor }) => ({ items, nextCursor }),
  }),
  route({
    name: "changeStock",
    method: "POST",
    path: "/stock-changes",
    summary: "Change stock",
    description:
      "Applies all the changes or none. A count gives the new `actual`, and as `expectedActual` the one last seen, " +
      "so that it cannot overwrite a shipment made in between. An adjustment gives the difference as `by`. " +
      "With `location`, the numbers are that location's units. Without it they are those of `main`, and a count of a " +
      "SKU that another selling location also holds is refused.",
    body: ChangeStock,
    example: { id: "delivery-88", reason: "received", changes: [{ sku: "MUG-BLUE", by: 24 }] },
    status: 201,
    answer: z.object({ skus: z.array(SkuStock) }),
    refusals: [
      "sku_not_found",
      "location_not_found",
      "location_required",
      "stale_count",
      "location_short",
      "below_pending",
      "id_reused",
    ],
    run: (context, caller, { body }) => changeStock(context, caller, body),
    present: ({ skus }) => ({ skus }),
  }),
  route({
    name: "audit",
    method: "GET",
    path: "/audit",
    summary: "Audit the shop",
    description: "Checks every record against the history, and Redis against MySQL. Changes nothing.",
    status: 200,
    answer: Audit,
    refusals: ["busy"],
    run: auditShop,
    present: ({ problems, corrections, skusChecked }) => ({
      ok: problems.length === 0,
      problems,
      corrections,
      skusChecked,
    }),
  }),
];
