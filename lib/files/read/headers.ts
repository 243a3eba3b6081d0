import type { ColumnRole, Columns, ImportMode } from "../../stock/imports/options";

/** Columns that the seller does not pick. */
export interface HintColumns {
  /** Which rows make one product: a shared `handle`, or the SKU or `id` of a `parent` row. */
  handle: number[];
  parent: number[];
  id: number[];
  /** The other system's own count, beside a fresh one. */
  stock: number[];
  /** See `export-stamp.ts`. */
  stamp: number[];
}

export type RecognisedColumns = Columns & HintColumns;

type Meaning = Exclude<ColumnRole, "quantity"> | keyof HintColumns | Detail;
type Detail = "received" | "counted" | "fulfillable" | "unsellable" | "option" | "description" | "vendor" | "price";

/** Every header that is recognised. Where a file has several of one meaning, the earliest here wins. */
const HEADER_NAMES: Record<Meaning, string> = {
  sku: `sku, variant sku, seller sku, merchant sku, msku, sku code, item sku, product sku, custom label (sku),
    custom label, variation sku, sku number, sku no, stock code, item code, product code, product code/sku, item number, item no,
    article number, part number, code, 商家编码, 规格商家编码, sku商家编码, sku编码, 规格编码, 规格代码, 货号, 商品货号,
    商品编码, 商品代码, 商品编号, 产品编码, 产品代码, 存货编码, 物料编码, 编码, 商家編碼, 貨號, 商品代碼`,
  received: `quantity received, qty received, received quantity, received qty, received, quantity delivered,
    qty delivered, delivered, quantity shipped, qty shipped, 实收数量, 入库数量, 到货数量, 送货数量`,
  counted: `actual (new), on hand (new), new quantity, new qty, new count, new stock, new, counted, counted quantity,
    实际库存(新), 新库存, 实盘数量, 盘点数量`,
  stock: `actual, on hand, on hand (not editable), stock on hand, quantity on hand, qty on hand, variant inventory qty,
    variant inventory quantity, inventory quantity, inventory qty, stocked quantity, stock quantity, stock qty,
    quantity, qty, count, stock, stock level, current stock level, inventory, units, afn warehouse quantity,
    实际库存, 库存数量, 库存, 库存量, 商品库存, 数量, 庫存數量, 庫存, 數量`,
  current: `actual (current), on hand (current), current quantity, current qty, current count, current stock, current,
    实际库存(当前), 当前库存, 账面数量, 账面库存`,
  available: `available, available (not editable), available quantity, quantity available, available qty, qty available,
    available stock, available for sale, in stock, 可用库存, 可售库存, 可用数量, 可售数量, 可销数, 可销库存, 可用数, 可用量`,
  fulfillable: "afn fulfillable quantity, mfn fulfillable quantity",
  unavailable: "unavailable, unavailable (not editable), unavailable quantity, 不可用库存, 不可售库存",
  unsellable: "unsellable, afn unsellable quantity, damaged, quality control, quarantined, 残次品数量, 次品库存",
  committed: `committed, committed (not editable), committed stock, committed quantity, reserved, reserved quantity,
    quantity reserved, afn reserved quantity, allocated, stock allocated, pending shipment,
    待发货, 占用库存, 锁定库存, 预留库存, 订单占用数, 订单占用, 占用数, 占用数量`,
  product: `product, product name, product title, title, item name, name, item,
    商品名称, 产品名称, 商品标题, 宝贝标题, 商品, 品名, 名称, 商品名稱`,
  description: "description, item description",
  variant: `variant, variant title, variant name, variation, variation name, variation details, name,
    规格, 规格名称, 商品规格, 销售属性, 規格`,
  option: `option1 value, option2 value, option3 value, variant option 1 value, variant option 2 value,
    variant option 3 value, variant option one value, variant option two value, variant option three value,
    option values, colour, color, size, 颜色, 尺码`,
  location: `location, location name, stock location, source code, warehouse, warehouse name,
    仓库, 仓库名称, 门店, 倉庫`,
  barcode: `barcode, barcodes, variant barcode, ean, ean13, ean code, upc, upc code, gtin, gtin upc ean or isbn,
    variant ean, variant upc, 条码, 条形码, 商品条码, 商品条形码, 條碼`,
  bin: "bin, bin name, bin location, bin number, shelf, shelf location, 货位, 库位, 储位, 货架号, 儲位",
  threshold: `low-stock threshold, low stock amount, low stock, low stock level, reorder point, reorder level,
    低库存阈值, 库存预警, 预警库存, 库存下限, 安全库存`,
  supplier: `supplier, supplier name, preferred vendor, default vendor name, vendor name,
    供应商, 供应商名称, 供货商, 供應商`,
  vendor: "vendor",
  cost: `unit cost, cost per item, cost per unit, cost price, cost, variant cost, default unit cost, purchase price,
    purchase rate, supply price, 单位成本, 成本价, 成本价格, 成本单价, 成本, 进价, 进货价, 采购价, 采购单价`,
  parts: `parts, bundle parts, kit parts, bundle components, kit components, bundle contents, kit contents, bundle items,
    kit items, components, bill of materials, bom, 组成商品, 组合明细, 组合装明细, 组合商品明细, 套装明细, 套装内容, 组成,
    組成商品, 組合明細, 套裝明細`,
  price: "net unit price, unit price, 单价",
  handle: "handle, url handle, product handle, slug",
  parent: "parent",
  id: "id",
  stamp: "check (do not edit), 校验(请勿修改)",
};

/** Letter case, spacing, punctuation and a note such as "(pcs)" do not matter. */
export function headerKey(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\((pcs|units|required|usd|eur|gbp|cny|rmb|件|个|元|必填)\)/, "")
    .replace(/(?<=price|cost)[\s_]+(usd|eur|gbp|cny|rmb)$/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

const KEYS = new Map(
  Object.entries(HEADER_NAMES).map(([meaning, names]) => [meaning, names.split(",").map(headerKey)]),
);
const OWN_COUNTS = ["actual (new)", "actual (current)", "实际库存(新)", "实际库存(当前)"].map(headerKey);

export function means(header: string | undefined, ...meanings: Meaning[]): boolean {
  return meanings.some((meaning) => KEYS.get(meaning)?.includes(headerKey(header ?? "")));
}

/** It may be of units on the shelf or of units that came. */
export function isPlainQuantity(header: string): boolean {
  return ["quantity", "qty", "units", "数量", "數量"].includes(headerKey(header));
}

/** Whether these are the headers of Stockade's own stock export. */
export function isOwnExport(headers: string[]): boolean {
  return (
    headers.some((header) => OWN_COUNTS.includes(headerKey(header))) &&
    !headers.some((header) => means(header, "unavailable"))
  );
}

/** A sheet that someone made with our headers for its counts has no use for the names and the current counts. */
export function isUnstampedExport(headers: string[]): boolean {
  const has = (meaning: Meaning): boolean => headers.some((header) => means(header, meaning));
  return isOwnExport(headers) && has("current") && has("product") && !has("stamp");
}

/** Loyverse's "In stock [Barn]". */
export function isLoyverseCount(header: string): boolean {
  return /^in[\s_]*stock[\s_]*\[.+\]$/i.test(header);
}

export function recogniseColumns(headers: string[], mode: ImportMode = "set"): RecognisedColumns {
  // A question, as WooCommerce's "In stock?", is answered with 1 or 0, which must not pass for a count.
  const keys = headers.map((header) => (/[?？]\s*$/.test(header) ? "" : headerKey(header)));
  const shopifyLocations = shopifyLocationColumns(headers, keys);
  const taken = new Set<number>(shopifyLocations);
  const all = (meaning: Meaning): number[] =>
    (KEYS.get(meaning) ?? []).map((key) => keys.indexOf(key)).filter((at) => at >= 0 && !taken.has(at));
  const best = (...meanings: Meaning[]): number[] => {
    const [at] = meanings.flatMap(all);
    if (at === undefined) return [];
    taken.add(at);
    return [at];
  };
  // Of two columns with one header, the seller must say which is meant.
  const ifUnique = (columns: number[]): number[] => columns.filter((at) => !keys.includes(keys[at] ?? "", at + 1));

  function findQuantity(): number[] {
    if (shopifyLocations.length > 0) return shopifyLocations;
    // Amazon's warehouse quantity holds units that cannot be sold, and none of those that the seller ships.
    if (all("fulfillable").length > 0 && all("counted").length === 0) return all("fulfillable");
    // Beside another quantity and no "current" one, a plain "New" may as well flag new products.
    const [first = -1, other] = [...all("counted"), ...all("stock")];
    if (keys[first] === "new" && other !== undefined && all("current").length === 0) return [];
    // A "current" column with no "new" one beside it is simply the count.
    const named = best(...(mode === "add" ? (["received"] as const) : []), "counted", "stock", "current", "available");
    return named.length > 0 ? ifUnique(named) : columnsPerLocation(headers, keys);
  }

  const quantity = findQuantity();
  const product = best("product", "description");
  const variant = best("variant");
  const unavailable = best("unavailable");
  return {
    sku: ifUnique(best("sku")),
    quantity,
    current: best("current"),
    product,
    variant: variant.length > 0 ? variant : all("option").sort((left, right) => left - right),
    location: best("location"),
    unavailable: unavailable.length > 0 ? unavailable : all("unsellable"),
    committed: best("committed"),
    available: best("available"),
    barcode: all("barcode").sort((left, right) => left - right),
    bin: best("bin"),
    threshold: best("threshold"),
    // Shopify's "Vendor" is the brand.
    supplier: all("handle").length > 0 ? best("supplier") : best("supplier", "vendor"),
    // On a delivery note it is what was paid. Anywhere else it is what the shop asks.
    cost: mode === "add" ? best("cost", "price") : best("cost"),
    parts: best("parts"),
    handle: best("handle"),
    parent: best("parent"),
    id: best("id"),
    stock: best("stock"),
    stamp: best("stamp"),
  };
}

/** The location that a quantity column's header names, in the layouts of Loyverse, Vend, Square and Shopify. */
export function locationOfColumn(headers: string[], at: number): string | undefined {
  const header = headers[at] ?? "";
  if (shopifyLocationColumns(headers, headers.map(headerKey)).includes(at)) return header;
  if (isLoyverseCount(header)) return header.slice(header.indexOf("[") + 1, -1);
  if (isVendCount(header, headers.map(headerKey))) return header.slice("inventory_".length).replaceAll("_", " ");
  return /^(?:new|current)[\s_-]*quantity[\s_-]+([^(].*)$/i.exec(header)?.[1];
}

/** Square's "Current Quantity Barn" for each "New Quantity Barn", if all of these columns have one. */
export function currentPerLocation(headers: string[], quantity: number[]): number[] {
  const keys = headers.map(headerKey);
  const partners = quantity.map((at) => {
    const location = /^newquantity(.+)/.exec(keys[at] ?? "")?.[1];
    return location ? keys.indexOf(`currentquantity${location}`) : -1;
  });
  return partners.includes(-1) ? [] : partners;
}

/** "inventory_Barn", of Lightspeed's X-Series, once Vend. */
function isVendCount(header: string, keys: string[]): boolean {
  return /^inventory_./i.test(header) && (keys.includes("supplyprice") || keys.includes("retailprice"));
}

/** Loyverse, Vend and Square put a location's name after the count's. */
function columnsPerLocation(headers: string[], keys: string[]): number[] {
  const positions = [...headers.keys()];
  const outlets = positions.filter((at) => isLoyverseCount(headers[at] ?? "") || isVendCount(headers[at] ?? "", keys));
  if (outlets.length > 0) return outlets;
  const square = (start: string): number[] => positions.filter((at) => keys[at]?.startsWith(start));
  const fresh = square("newquantity");
  if (fresh.length > 0) return currentPerLocation(headers, fresh).length > 0 ? fresh : [];
  return keys.includes("token") ? square("currentquantity") : [];
}

/** Shopify's export of available quantities ends with a column for each location, under its bare name. */
function shopifyLocationColumns(headers: string[], keys: string[]): number[] {
  const last = Math.max(keys.indexOf("hscode"), keys.indexOf("coo"));
  if (!keys.includes("handle") || !keys.includes("sku") || last < keys.indexOf("sku")) return [];
  const rest = [...keys.keys()].filter((at) => at > last && keys[at]);
  const isOtherLayout = rest.some(
    (at) =>
      means(headers[at], "counted", "stock", "current", "available") ||
      /^location$|price|cost|barcode|weight/.test(keys[at] ?? ""),
  );
  return isOtherLayout ? [] : rest;
}
