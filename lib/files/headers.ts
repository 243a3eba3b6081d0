import type { ColumnRole, Columns } from "../stock/imports";

/** Two more columns say which rows make one product: a shared `handle`, or the SKU of a `parent` row. */
type Meaning = ColumnRole | "handle" | "parent" | "option" | "available" | "description";

/** Every header that is recognised. Where a file has several of one meaning, the earliest here wins. */
const HEADER_NAMES: Record<Meaning, string> = {
  sku: `sku, variant sku, seller sku, merchant sku, msku, sku code, item sku, product sku, stock code, item code,
    product code, item number, item no, article number, part number, code,
    商家编码, 规格商家编码, sku商家编码, sku编码, 规格编码, 货号, 商品货号, 商品编码, 商品编号, 编码, 商家編碼, 貨號`,
  quantity: `actual (new), on hand (new), new quantity, new qty, new count, new stock, new, counted, counted quantity,
    actual, on hand, on hand (not editable), stock on hand, quantity on hand, qty on hand, variant inventory qty,
    variant inventory quantity, inventory quantity, inventory qty, stocked quantity, stock quantity, stock qty,
    quantity, qty, count, stock, stock level, inventory, units, afn warehouse quantity,
    实际库存(新), 新库存, 实盘数量, 盘点数量, 实际库存, 库存数量, 库存, 库存量, 商品库存, 数量, 庫存數量, 庫存, 數量`,
  current: `actual (current), on hand (current), current quantity, current qty, current count, current stock, current,
    实际库存(当前), 当前库存, 账面数量, 账面库存`,
  available: `available, available (not editable), available quantity, quantity available, afn fulfillable quantity,
    in stock, 可用库存, 可售库存`,
  product: `product, product name, product title, title, item name, name, item,
    商品名称, 产品名称, 商品标题, 宝贝标题, 商品, 品名, 名称, 商品名稱`,
  description: "description, item description",
  variant: "variant, variant title, variant name, variation, name, 规格, 规格名称, 商品规格, 销售属性, 規格",
  option: `option1 value, option2 value, option3 value, variant option 1 value, variant option 2 value,
    variant option 3 value, option values, colour, color, size, 颜色, 尺码`,
  location: "location, location name, stock location, source code, warehouse, 仓库, 仓库名称, 门店, 倉庫",
  handle: "handle, url handle, product handle, slug",
  parent: "parent",
};

/** Letter case, spacing, punctuation and a note such as "(pcs)" do not matter. */
export function headerKey(header: string): string {
  return header
    .normalize("NFKC")
    .toLowerCase()
    .replace(/\((pcs|units|required|件|个|必填)\)/, "")
    .replace(/[^\p{L}\p{N}]/gu, "");
}

const KEYS = new Map(
  Object.entries(HEADER_NAMES).map(([meaning, names]) => [meaning, names.split(",").map(headerKey)]),
);

export interface Recognised extends Columns {
  handle: number[];
  parent: number[];
}

export function recogniseColumns(headers: string[]): Recognised {
  // A question, as WooCommerce's "In stock?", is answered with 1 or 0, which must not pass for a count.
  const keys = headers.map((header) => (/[?？]\s*$/.test(header) ? "" : headerKey(header)));
  const taken = new Set<number>();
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

  // Beside another quantity and no "current" one, a plain "New" may as well flag new products.
  const [firstCount = -1, otherCount] = all("quantity");
  const isUnclear = keys[firstCount] === "new" && otherCount !== undefined && all("current").length === 0;
  // A "current" column with no "new" one beside it is simply the count.
  const quantity = isUnclear ? [] : ifUnique(best("quantity", "current", "available"));
  const product = best("product", "description");
  const variant = best("variant");
  return {
    sku: ifUnique(best("sku")),
    quantity,
    current: best("current"),
    product,
    variant: variant.length > 0 ? variant : all("option").sort((left, right) => left - right),
    location: best("location"),
    handle: best("handle"),
    parent: best("parent"),
  };
}
