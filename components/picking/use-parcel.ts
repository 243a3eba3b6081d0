import { useTranslations } from "next-intl";
import type { WriteInput } from "@/components/data/use-cases";
import { type LineEntry, slimSku, useEntry } from "@/components/lines/use-entry";
import { type Sheet, type Tally, useSheet } from "@/components/lines/use-sheet";
import { SEPARATOR } from "@/lib/stock/codes/gs1";
import { asPrinted } from "@/lib/stock/codes/keyboard-layout";
import type { PickOrder } from "@/lib/stock/picking";

interface ParcelDetails {
  tracking: string;
  shipsShort: boolean;
  /** Where a line leaves from, if not as planned. */
  places: [key: string, location: string][];
}

export type ParcelRequest = WriteInput<"shipInParts">;

interface ParcelContent {
  sheet: Sheet<Tally, ParcelDetails, ParcelRequest>;
  entry: LineEntry<Tally>;
  details: ParcelDetails;
  change: (changes: Partial<ParcelDetails>) => void;
}

const NO_DETAILS: ParcelDetails = { tracking: "", shipsShort: false, places: [] };
const TRACKING = "tracking";

/** The name of its sheet. */
export function boxOf(orderId: string): string {
  return `box:${orderId}`;
}

/** What is in an order's box so far. A scan of anything else is a warning that stays. */
export function useParcel(order: PickOrder): ParcelContent {
  const t = useTranslations("picking");
  const sheet = useSheet<Tally, ParcelDetails, ParcelRequest>(boxOf(order.id));
  const change = (changes: Partial<ParcelDetails>): void =>
    sheet.setDetails({ ...NO_DETAILS, ...sheet.current().details, ...changes });
  const owed = new Map(order.lines.map(({ key, quantity }) => [key, quantity]));

  const entry = useEntry<Tally>({
    // Not the order's own, or a scan that came while it shipped would leave the screen with it.
    name: "pack",
    sheet,
    skuOf: slimSku,
    takesBundles: true,
    partsOf({ code }) {
      const lines = new Map(order.lines.map(({ key, sku: code, name }) => [code, { key, code, name }]));
      return order.items
        ?.find(({ sku }) => sku === code)
        ?.parts?.flatMap(({ sku: part, quantity: units }) => {
          const sku = lines.get(part);
          return sku ? { sku, units } : [];
        });
    },
    lineOf({ sku, total, units, stored, bundle }) {
      const quantity = owed.get(sku.key);
      // Only the parts of later parcels are known.
      if (quantity === undefined && stored?.bundle && order.later.length > 0)
        return t("notInParcel", { sku: sku.code });
      if (quantity === undefined)
        return t(order.later.includes(sku.key) ? "laterItem" : "wrongItem", { sku: sku.code });
      if (total <= quantity) return { sku, text: `${total}` };
      if (bundle) return t("bundleTooMany", { sku: sku.code, quantity, bundle });
      return t(units > 1 ? "caseTooLarge" : "oneTooMany", { sku: sku.code, quantity, units });
    },
    modeOf: (target) => (target?.matches("[name=tracking]") ? TRACKING : undefined),
    takeUnknown({ text, mode }) {
      // A postal label may put the postcode first, as a field of its own.
      const tracking = asPrinted(text).split(SEPARATOR).at(-1);
      const earlier = sheet.current().details?.tracking;
      if (mode !== TRACKING || earlier) return earlier === tracking;
      change({ tracking });
      return true;
    },
  });
  return { sheet, entry, details: sheet.details ?? NO_DETAILS, change };
}
