import type { ImportMode, ReadOptions } from "../../stock/imports/options";
import { headerKey, isPlainQuantity, means } from "./headers";
import type { StockFile } from "./read-stock-file";

const NOTE_WORDS =
  /delivery|packing|goods.?(in|received)(?![a-z])|invoice|(?<![a-z])(inv|dn|grn|po)[\s_#.-]*\d|(dis|des)patch.?note|purchase.?order|发票|發票|发货单|进货单|送货|到货|入库|装箱|采购单|送貨/i;

/** An invoice has both, whatever it is called. */
const PRICE_AND_AMOUNT = [
  /price|^rate$|单价|單價/,
  /^(?!lowstock).*amount|total|^net$|^ext(ended|ension)|金额|金額|总价|小计/,
];

/** The other mode, where the file says that it is meant. Whoever asks for `set` by name has been heard. */
export function suggestMode(file: StockFile, name: string, { mode }: ReadOptions): ImportMode | null {
  const { headers, columns } = file.layout;
  const quantities = columns.quantity.map((at) => headers[at] ?? "");
  if (mode === "add") return quantities.some((header) => means(header, "counted")) ? "set" : null;
  if (mode === "set" || !quantities.some(isPlainQuantity)) return null;
  const isNamedNote = [name, file.title].some((text) => NOTE_WORDS.test(text));
  const isInvoice = PRICE_AND_AMOUNT.every((words) => headers.some((header) => words.test(headerKey(header))));
  return isNamedNote || isInvoice || headers.some((header) => means(header, "received")) ? "add" : null;
}
