// An export's last column holds a token for each detail that its row was written with. A cell whose token is there is
// one that nobody touched, and must not undo what was edited in the shop since. Rows may be sorted, cut and saved anew.
// A last number says which cells were filled, so that a detail that was cleared since is known too. The first token
// stands for the SKU itself, by its key, so a row is known also after its code was changed.
import { barcodeKey } from "../stock/codes/barcode";
import { asSeen } from "../stock/codes/codes";
import type { KeptDetails } from "../stock/imports";
import { DETAIL_ROLES, type DetailCells, type DetailRole } from "../stock/imports/options";
import { readCount } from "../stock/numbers/counts";
import { fingerprintOf } from "../util/ids";
import type { LocationMatch } from "./plan/match-locations";
import type { KnownSku } from "./plan/shop-catalogue";
import type { FileRow } from "./read/file-row";
import { writeParts } from "./read/parts-cell";
import { barcodesIn } from "./read/row-details";

const TOKEN_LENGTH = 6;
const TOKENS = new RegExp(`.{1,${TOKEN_LENGTH}}`, "g");
/** A letter, so that no spreadsheet takes the cell for a number or a formula. */
const START = "v";
/** Barcodes are only ever added, so they replace nothing. */
const FILLED_BITS: Record<DetailRole, number> = { barcode: 0, bin: 1, threshold: 2, supplier: 4, cost: 8, parts: 16 };

/** What a spreadsheet leaves of a value, however it writes it. A cost is an amount of four places. */
const SPELLINGS: Record<DetailRole, (text: string) => string> = {
  barcode: barcodeKey,
  bin: asSeen,
  threshold: (text) => String(readCount(text)),
  supplier: asSeen,
  cost: String,
  parts: asSeen,
};

function tokenOf(...parts: string[]): string {
  return fingerprintOf(parts).slice(0, TOKEN_LENGTH);
}

function valuesOf(role: DetailRole, text: string | undefined): string[] {
  return role === "barcode" ? barcodesIn(text) : text ? [text] : [];
}

export function stampOf(key: string, details: DetailCells): string {
  const tokens = DETAIL_ROLES.flatMap((role) =>
    valuesOf(role, details[role]).map((text) => tokenOf(key, role, SPELLINGS[role](text))),
  );
  const filled = DETAIL_ROLES.reduce((bits, role) => (details[role] ? bits | FILLED_BITS[role] : bits), 0);
  return START + tokenOf(key) + tokens.join("") + filled.toString(16);
}

/** The part of a stamp that says which SKU its row was written for. */
export function ownerOf(stamp: string): string {
  return stamp.slice(START.length, START.length + TOKEN_LENGTH);
}

export function ownerOfKey(key: string): string {
  return tokenOf(key);
}

/** As an export of it at this location has them. */
export function detailsOfSku(sku: KnownSku, location: string): DetailCells {
  return {
    barcode: sku.barcodes.join("; "),
    bin: sku.bins?.get(location),
    threshold: sku.lowStockThreshold?.toString(),
    supplier: sku.supplier ?? undefined,
    cost: sku.unitCost ?? undefined,
    parts: sku.parts ? writeParts(sku.parts) : undefined,
  };
}

/** Takes the details off the row that are the export's own, or were typed over an older value. Gives them as rows. */
export function takeOutdated(
  row: FileRow,
  sku: KnownSku,
  { isUnstampedExport, placing }: { isUnstampedExport: boolean; placing: LocationMatch },
): (FileRow & Pick<KeptDetails, "kind">)[] {
  const { key, stamp, details, cost } = row;
  if (!details || (!stamp && !isUnstampedExport)) return [];
  const [own, ...tokens] = stamp.slice(START.length).match(TOKENS) ?? [];
  // Another SKU's stamp is left by sorting the other columns without it.
  const isUnsure = own !== tokenOf(key);
  const filled = Number(`0x${tokens.at(-1)}`);
  const wasWritten = (role: DetailRole, text: string | undefined): boolean =>
    text ? tokens.includes(tokenOf(key, role, SPELLINGS[role](text))) : !(filled & FILLED_BITS[role]);

  function kindOf(role: DetailRole, text: string): KeptDetails["kind"] | "taken" {
    if (isUnsure) return "maybe_untouched";
    if (wasWritten(role, role === "cost" && typeof cost === "string" ? cost : text)) return "untouched";
    const site = placing.siteOf(row.location);
    if (role === "barcode" || !("id" in site)) return "taken";
    return wasWritten(role, detailsOfSku(sku, site.id)[role]) ? "taken" : "overtaken";
  }

  const byKind = new Map<ReturnType<typeof kindOf>, DetailCells>();
  for (const role of DETAIL_ROLES) {
    for (const text of valuesOf(role, details[role])) {
      const kind = kindOf(role, text);
      const cells = byKind.get(kind) ?? {};
      cells[role] = cells[role] ? `${cells[role]}; ${text}` : text;
      byKind.set(kind, cells);
    }
  }
  row.details = byKind.get("taken");
  if (!row.details?.cost) row.cost = undefined;
  return [...byKind].flatMap(([kind, cells]) =>
    kind === "taken" ? [] : { ...row, details: cells, cost: cells.cost ? cost : undefined, kind },
  );
}
