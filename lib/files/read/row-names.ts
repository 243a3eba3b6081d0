import { hash } from "node:crypto";
import { asSeen, readCode, withoutTextMark } from "../../stock/codes/codes";
import { MAX_ID_CHARACTERS, MAX_NAME_CHARACTERS } from "../../stock/limits";
import { skuKey } from "../../stock/records/sku";
import { UNCALCULATED } from "../formats/sheet";
import type { RecognisedColumns } from "./headers";

export interface RowNames {
  /** What the rows of one product share: its handle, or else its name. */
  family: string;
  product: string;
  variant: string;
  location: string;
  /** It leaves its product's name to a row above. */
  isUntitled: boolean;
}

export interface NameReader {
  /** Call it for each row in turn: a variant's row leaves out the product above it. */
  read(cells: string[]): RowNames;
  /** Call it once all rows are read: a parent may stand below its variations. */
  findParent(row: RowNames): void;
  /** The same for the same names, whatever else the file holds. Empty for a row without any. */
  makeCode(row: RowNames): string;
}

const HANDLE = "handle:";
/** BigCommerce puts a variant's options where the product's name goes, as `[S]Size=M,[CS]Colour=Red`. */
const OPTION_MARK = /^\[[A-Z]{1,2}\][^=]+=/;
const OPTION_MARKS = /(?<=^|,)\[[A-Z]{1,2}\]/g;

export function nameReader(columns: RecognisedColumns): NameReader {
  const titles = new Map<string, string>();
  /** WooCommerce names a parent by its SKU, or as `id:7`. */
  const familiesById = new Map<string, string>();
  const hasParents = columns.parent.length > 0;
  let above = { family: "", product: "" };

  return {
    read(cells) {
      const name = (positions: number[]): string => cleanName(positions.map((at) => cells[at] ?? ""));
      const written = name(columns.product);
      const options = OPTION_MARK.test(written) ? written.replace(OPTION_MARKS, "") : "";
      const title = options ? "" : written;
      const parent = name(columns.parent);
      const id = hasParents && name(columns.id) ? `id:${name(columns.id)}` : "";
      const handle = hasParents ? parent || readCode(name(columns.sku)) || id : name(columns.handle);
      if (handle) {
        const family = HANDLE + handle;
        if (id && !parent) familiesById.set(HANDLE + id, family);
        // A variation's title stands in only until its parent's is met.
        if (title && (!titles.has(family) || (hasParents && !parent))) titles.set(family, title);
        above = { family, product: titles.get(family) ?? handle };
      } else if (title) above = { family: `name:${skuKey(title)}`, product: title };
      const { family, product } = above;
      return {
        family,
        product,
        variant: name(columns.variant) || options || (parent ? title : ""),
        location: name(columns.location),
        isUntitled: title === "" && name(columns.variant) + options === "",
      };
    },
    findParent(row) {
      if (!hasParents) return;
      row.family = familiesById.get(row.family) ?? row.family;
      row.product = titles.get(row.family) ?? row.product;
    },
    makeCode({ family, product, variant }) {
      const stem = !hasParents && hasHandle(family) ? family.slice(HANDLE.length) : product;
      // A WooCommerce variation's name starts with its product's.
      const words = hasParents && variant.startsWith(stem) ? variant : `${stem} ${variant}`;
      const code = asSeen(words)
        .toUpperCase()
        .split(/[\s/|,-]+/)
        .filter(Boolean)
        .join("-");
      if (stem === "" || [...code].length <= MAX_ID_CHARACTERS) return stem && code;
      const tail = `-${hash("sha256", code).slice(0, 8).toUpperCase()}`;
      return [...code].slice(0, MAX_ID_CHARACTERS - tail.length).join("") + tail;
    },
  };
}

export function hasHandle(family: string): boolean {
  return family.startsWith(HANDLE);
}

/** A name is only a label, so one that is too long or on several lines is tidied, not refused. */
export function cleanName(cells: string[]): string {
  if (cells.length === 0) return "";
  const parts = cells.map(withoutTextMark).filter((part) => part && part !== "Default Title" && part !== UNCALCULATED);
  const name = parts.join(" / ").replace(/[\s\p{Cc}\p{Cs}]+/gu, " ");
  return (name.length > MAX_NAME_CHARACTERS ? [...name].slice(0, MAX_NAME_CHARACTERS).join("") : name).trim();
}
