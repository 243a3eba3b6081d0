import { useTranslations } from "next-intl";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { useRead } from "@/components/data/use-read";
import { type LineEntry, useEntry } from "@/components/lines/use-entry";
import { type Sheet, useSheet } from "@/components/lines/use-sheet";
import { useSheetAction } from "@/components/lines/use-sheet-action";
import { useToast } from "@/components/ui/toast";
import type { ChangeStock } from "@/lib/stock/commands";
import { MAX_LINES } from "@/lib/stock/limits";
import { namesOf, skuKey } from "@/lib/stock/records/sku";
import type { Refusal } from "@/lib/stock/results";
import { type AisleSku, atLocation, type BinRange, isInRange, MAX_AISLE_KEYS } from "@/lib/stock/views/aisle";
import { type Count, countOf, wasJustCounted } from "./counts";

const POLL_MS = 3_000;

export interface AisleCounting {
  sheet: Sheet<Count, undefined, ChangeStock>;
  entry: LineEntry<Count>;
  /** Blank text takes a SKU's count off the sheet. */
  put: (...counts: Count[]) => void;
  /** The newest that is known of a SKU. */
  now: (sku: AisleSku) => AisleSku;
  /** Saves all of `counts` or none, or else sends the unanswered save again. */
  save: (counts: Count[], note?: string) => Promise<void>;
  saving: boolean;
  refusal: Refusal | null;
}

/** A location's unsaved counts. */
export function useCounts(location: string, range: BinRange, listed: AisleSku[]): AisleCounting {
  const t = useTranslations("inventory.save");
  const toast = useToast();
  const name = `count:${location}`;
  const sheet = useSheet<Count, undefined, ChangeStock>(name);
  const watched = [...listed, ...sheet.tallies.map(({ sku }) => sku)];
  const keys = [...new Set(watched.map(({ key }) => key))].slice(0, MAX_AISLE_KEYS);
  const live = useRead("aisle-skus", { location, keys }, { pollMs: POLL_MS });
  const liveByKey = new Map(live.data?.skus.map((sku) => [sku.key, sku]));

  function now(sku: AisleSku): AisleSku {
    const heard = liveByKey.get(sku.key);
    return heard && heard.version >= sku.version ? heard : sku;
  }

  const entry = useEntry<Count>({
    name,
    sheet,
    known: watched.map(now),
    maxLines: MAX_AISLE_KEYS,
    skuOf: (stored) => atLocation(stored, location),
    lineOf: ({ sku, total, earlier }) => ({
      ...(earlier ?? { sku, doubt: wasJustCounted(sku) ? "again" : isInRange(sku.bin, range) ? undefined : "stray" }),
      text: `${total}`,
    }),
  });
  const action = useSheetAction(sheet, useShopAction("changeStock"), {
    refresh: live.refetch,
    afterSaving({ tallies, sent }) {
      const saved = new Set(sent?.changes.map(({ sku }) => skuKey(sku)));
      toast(t("saved", { count: saved.size }));
      return { tallies: tallies.filter(({ sku }) => !namesOf(now(sku)).some((name) => saved.has(name))) };
    },
  });

  return {
    sheet,
    entry,
    put(...counts) {
      sheet.put(
        counts,
        counts.flatMap(({ sku, text }) => (text === "" ? sku.key : [])),
      );
      action.reset();
    },
    now,
    async save(counts, note) {
      const changes = counts.slice(0, MAX_LINES).flatMap((count) => {
        const actual = countOf(count);
        return actual === undefined
          ? []
          : { sku: now(count.sku).code, location, actual, expectedActual: count.sku.units };
      });
      await action.run({ id: newId(), reason: "count", note, changes });
    },
    saving: action.pending,
    refusal: action.refusal,
  };
}
