import { useTranslations } from "next-intl";
import { useState } from "react";
import { saveCountsAction } from "@/app/shops/[shopId]/inventory/actions";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { useKept } from "@/components/data/use-kept";
import { useRead } from "@/components/data/use-read";
import { useToast } from "@/components/ui/toast";
import type { ChangeStock } from "@/lib/stock/commands";
import { MAX_LINES } from "@/lib/stock/limits";
import type { Refusal } from "@/lib/stock/results";
import { skuKey } from "@/lib/stock/sku";
import { type AisleSku, MAX_AISLE_KEYS } from "@/lib/stock/views/aisle";
import { countOf, EMPTY_SHEET, type Sheet, type Tally, withTallies } from "./sheet";

const POLL_MS = 3_000;
/** After these, an earlier try may still have been applied. */
const INCONCLUSIVE = ["unavailable", "unauthorized", "forbidden", "too_many_attempts"];

export interface Counting {
  sheet: Sheet;
  /** Gives the sheet as it is afterwards. */
  update: (change: (sheet: Sheet) => Sheet) => Sheet;
  put: (...tallies: Tally[]) => void;
  /** The newest that is known of a SKU. */
  now: (sku: AisleSku) => AisleSku;
  /** Saves all of `tallies` or none, or else sends the unanswered save again. */
  save: (tallies: Tally[], note?: string) => Promise<void>;
  saving: boolean;
  refusal: Refusal | null;
}

/** Keeps a location's counts in the browser, since a phone drops a tab that is out of sight. */
export function useSheet(location: string, listed: AisleSku[]): Counting {
  const t = useTranslations("inventory.save");
  const toast = useToast();
  const [sheet = EMPTY_SHEET, keep, current] = useKept<Sheet>(`count:${location}`, "localStorage");
  const action = useShopAction(saveCountsAction);
  const [saving, setSaving] = useState(false);
  const watched = [...listed, ...sheet.tallies.map(({ sku }) => sku)];
  const keys = [...new Set(watched.map(({ key }) => key))].slice(0, MAX_AISLE_KEYS);
  const live = useRead<{ skus: AisleSku[] }>("aisle-skus", {}, { body: { location, keys }, pollMs: POLL_MS });
  const liveByKey = new Map(live.data?.skus.map((sku) => [sku.key, sku]));

  function update(change: (sheet: Sheet) => Sheet): Sheet {
    const changed = change(current() ?? EMPTY_SHEET);
    keep(changed);
    if (!changed.sent) action.reset();
    return changed;
  }

  async function save(tallies: Tally[], note?: string): Promise<void> {
    const changes = tallies.slice(0, MAX_LINES).flatMap((tally) => {
      const actual = countOf(tally);
      return actual === undefined ? [] : { sku: tally.sku.code, location, actual, expectedActual: tally.sku.units };
    });
    const sent: ChangeStock = current()?.sent ?? { id: newId(), reason: "count", note, changes };
    // Kept before it is sent, for a reload that comes between.
    update((kept) => ({ ...kept, sent }));
    setSaving(true);
    const result = await action.run(sent);
    if (result.ok || !INCONCLUSIVE.includes(result.code)) {
      await live.refetch();
      const saved = new Set(result.ok ? sent.changes.map(({ sku }) => skuKey(sku)) : []);
      const kept = current();
      // Another tab may have had the answer first, and counted on.
      if (kept?.sent?.id === sent.id) keep({ tallies: kept.tallies.filter(({ sku }) => !saved.has(sku.key)) });
      if (result.ok) toast(t("saved", { count: saved.size }));
    }
    setSaving(false);
  }

  return {
    sheet,
    update,
    put: (...tallies) => update((kept) => withTallies(kept, tallies)),
    now(sku) {
      const heard = liveByKey.get(sku.key);
      return heard && heard.version >= sku.version ? heard : sku;
    },
    save,
    saving,
    refusal: action.refusal,
  };
}
