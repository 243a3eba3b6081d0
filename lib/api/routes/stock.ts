import { z } from "zod";
import { archiveSkus, changeStock, patchSku } from "../../services/catalogue/commands";
import { createProduct, extendProduct } from "../../services/catalogue/create-product";
import { searchSkus } from "../../services/catalogue/find-skus";
import { listProducts, readProduct } from "../../services/catalogue/read-product";
import { readSku } from "../../services/catalogue/read-sku";
import { readSkuLedger } from "../../services/history/read-sku-ledger";
import { auditShop } from "../../services/sync/audit-shop";
import { seesCosts } from "../../stock/access/api-key";
import { ChangeStock, CreateProduct, Id, LocationId, listOf, OptionalName, SkuCode } from "../../stock/commands";
import { SkuPatch } from "../../stock/commands/catalogue";
import { SEQ_CURSOR_PATTERN } from "../../stock/cursor";
import { tellsOfSupply } from "../../stock/installation/audit";
import { MAX_CODES_ASKED, MAX_URL_CHARACTERS } from "../../stock/limits";
import { type Route, route } from "../route";
import { Audit, LedgerEntry, Product, Sku, SkuStock } from "../schemas";
import { cursorLike, Limit, pageSchema, TextCursor } from "./paging";

const SkuPath = z.object({ code: SkuCode.describe("Its code or an alias, in any letter case, percent-encoded.") });

const ProductPath = z.object({ id: Id });

/** Not only printable text: a scanner sends a control character between the parts of a GS1 code. */
const ScannedText = z
  .string()
  .trim()
  .min(1, "Must not be blank")
  .max(MAX_URL_CHARACTERS, `Must be at most ${MAX_URL_CHARACTERS} characters`);

const SkuQuery = z
  .object({
    q: OptionalName.describe(
      "Words, each part of a code, an alias, a SKU's name or its product's, or a barcode or a bin.",
    ),
    code: listOf(SkuCode, MAX_CODES_ASKED).optional().describe("Repeat it for each SKU."),
    barcode: ScannedText.optional().describe(
      "A unit's or a case's, also as a UPC-E, in a GS1 code or in a Digital Link.",
    ),
    limit: Limit,
    cursor: TextCursor,
  })
  .refine(
    ({ q, cursor, code, barcode }) => [q ?? cursor, code, barcode].filter(Boolean).length <= 1,
    "Must have only one of `code`, `barcode`, and `q` or `cursor`",
  );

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
    refusals: ["sku_exists", "too_many_rows", "sku_is_bundle", "sku_not_found"],
    useCase: createProduct,
    input: ({ body }) => body,
    present: ({ product }) => product,
  }),
  route({
    name: "listProducts",
    method: "GET",
    path: "/products",
    summary: "List products",
    description: "Oldest first, each with all its SKUs. A page ends early once it has about 1,000 SKUs.",
    query: z.object({ limit: Limit, cursor: cursorLike(/^[\w-]{1,32}$/) }),
    status: 200,
    answer: pageSchema(Product),
    refusals: [],
    useCase: listProducts,
    input: ({ query }) => query,
    present: ({ items, nextCursor }) => ({ items, nextCursor }),
  }),
  route({
    name: "addSkus",
    method: "POST",
    path: "/products/{id}/skus",
    summary: "Add SKUs to a product",
    description: "Adds all or none. An archived code comes back with its history.",
    params: ProductPath,
    body: CreateProduct.pick({ skus: true }),
    example: { skus: [{ code: "MUG-RED", name: "Red", actual: 12 }] },
    status: 201,
    answer: Product,
    refusals: ["not_found", "sku_exists", "too_many_rows", "sku_is_bundle", "sku_not_found"],
    useCase: extendProduct,
    input: ({ params, body }) => ({ ...params, ...body }),
    present: ({ product }) => product,
  }),
  route({
    name: "getProduct",
    method: "GET",
    path: "/products/{id}",
    summary: "Read a product",
    description: "Its numbers are the sums of its SKUs', read at one instant.",
    params: ProductPath,
    query: z.object({ cursor: cursorLike(SEQ_CURSOR_PATTERN) }),
    status: 200,
    answer: Product,
    refusals: ["not_found"],
    useCase: readProduct,
    input: ({ params, query }) => ({ ...params, ...query }),
    present: ({ product }) => product,
  }),
  route({
    name: "listSkus",
    method: "GET",
    path: "/skus",
    summary: "List SKUs",
    description:
      "In order of the code that each was created with, without archived ones. With `code`, those SKUs in the order asked for, all on one page and of " +
      "one instant. With `barcode`, the SKU that has it, if any.",
    query: SkuQuery,
    repeatable: ["code"],
    keptEmpty: ["code", "barcode"],
    status: 200,
    answer: pageSchema(Sku).extend({
      missing: z.array(z.string()).optional().describe("With `code`: those that are unknown or archived."),
    }),
    refusals: [],
    useCase: searchSkus,
    input: ({ query }) => query,
    present: ({ items, nextCursor, missing }) => ({ items, nextCursor, missing }),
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
    useCase: readSku,
    input: ({ params }) => params,
    present: ({ sku }) => sku,
  }),
  route({
    name: "editSku",
    method: "PATCH",
    path: "/skus/{code}",
    summary: "Edit a SKU",
    description:
      "Sets all the fields given, or none. Null clears one. `aliases`, `barcodes` and `cases` are whole lists, while `bins` " +
      "changes only the locations that it names. A supplier is made on first use. After a new `code`, orders and " +
      "history give that one, and the former one still finds the SKU.",
    params: SkuPath,
    body: SkuPatch,
    example: { barcodes: ["4006381333931"], supplier: "Kiln & Co", unitCost: "3.20", bins: { main: "A-01-3" } },
    status: 200,
    answer: Sku,
    refusals: [
      "sku_not_found",
      "sku_exists",
      "not_found",
      "location_not_found",
      "barcode_taken",
      "sku_is_bundle",
      "sku_is_part",
      "sku_has_stock",
    ],
    useCase: patchSku,
    input: ({ params, body }) => ({ ...body, code: params.code, newCode: body.code }),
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
    refusals: ["sku_not_found", "sku_has_open_orders", "sku_in_sale", "sku_incoming", "sku_is_part"],
    useCase: archiveSkus,
    input: ({ params }) => ({ codes: [params.code] }),
  }),
  route({
    name: "getSkuLedger",
    method: "GET",
    path: "/skus/{code}/ledger",
    summary: "Read a SKU's ledger",
    description: "Every change, newest first, with who made it and why. The changes add up to the stock.",
    params: SkuPath,
    query: z.object({
      limit: Limit,
      cursor: cursorLike(SEQ_CURSOR_PATTERN),
      location: LocationId.optional().describe("Only the rows that count or change its units."),
    }),
    status: 200,
    answer: pageSchema(LedgerEntry),
    refusals: ["sku_not_found"],
    useCase: readSkuLedger,
    input: ({ params, query }) => ({ ...params, ...query }),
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
      "sku_is_bundle",
    ],
    useCase: changeStock,
    input: ({ body }) => body,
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
    useCase: auditShop,
    present: ({ problems, corrections, skusChecked }, { access }) => ({
      ok: problems.length === 0,
      problems,
      corrections: corrections.filter((each) => seesCosts(access) || !tellsOfSupply(each)),
      skusChecked,
    }),
  }),
];
