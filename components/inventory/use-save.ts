import { useTranslations } from "next-intl";
import { type Dispatch, useEffect, useRef, useState } from "react";
import { saveCountsAction } from "@/app/shops/[shopId]/inventory/actions";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";
import type { Reason } from "@/lib/stock/ledger";
import { MAX_LINES } from "@/lib/stock/limits";
import type { LineProblem } from "@/lib/stock/results";
import { skuKey } from "@/lib/stock/sku";
import { changeOf, changesNothing, type DraftAction, type Drafts } from "./drafts";

interface SaveOptions {
  drafts: Drafts;
  dispatch: Dispatch<DraftAction>;
  /** Awaited before the drafts go, so that the old numbers do not flash. */
  refresh: () => Promise<unknown>;
  onSaved: () => void;
  /** Gets the keys of the rows to put right. */
  onRefused: (keys: string[]) => void;
}

export interface Save {
  run: () => Promise<void>;
  saving: boolean;
  /** Why the last try saved nothing. */
  failure: string | null;
  reason: Reason;
  setReason: (reason: Reason) => void;
  note: string;
  setNote: (note: string) => void;
}

/** Saves every draft or none. */
export function useSave({ drafts, dispatch, refresh, onSaved, onRefused }: SaveOptions): Save {
  const t = useTranslations("inventory.save");
  const wording = useWording();
  const toast = useToast();
  const action = useShopAction(saveCountsAction);
  const [saving, setSaving] = useState(false);
  const [failure, setFailure] = useState<string | null>(null);
  const [reason, setReason] = useState<Reason>("correction");
  const [note, setNote] = useState("");
  // Kept until it is known to be used, so that saving again after a timeout cannot add "+5" twice.
  const id = useRef<string | null>(null);
  if (failure && drafts.size === 0) setFailure(null);

  // Once the drafts are discarded, the same "+5" is a new change, and must not be answered as a replay.
  useEffect(() => {
    if (drafts.size === 0) id.current = null;
  }, [drafts]);

  function refuse(keys: string[], problems: LineProblem[]): void {
    dispatch({ type: "refused", problems });
    // Until every draft can be read, the server has not been asked which others it would refuse.
    setFailure(t(problems.length > 0 ? "refused" : "unreadable", { count: keys.length }));
    onRefused(keys);
  }

  async function send(): Promise<void> {
    const edits = [...drafts.values()].filter((draft) => !changesNothing(draft));
    const unreadable = edits.filter((draft) => !changeOf(draft));
    if (unreadable.length > 0)
      return refuse(
        unreadable.map(({ sku }) => sku.key),
        [],
      );
    if (edits.length > MAX_LINES) return setFailure(t("tooMany", { max: MAX_LINES }));
    if (edits.length === 0) return dispatch({ type: "saved" });

    id.current ??= newId();
    const result = await action.run({
      id: id.current,
      reason,
      note: note.trim() || undefined,
      changes: edits.map(changeOf),
    });
    if (result.ok || result.code === "id_reused") id.current = null;
    if (result.ok) {
      await refresh();
      dispatch({ type: "saved" });
      setNote("");
      toast(t("saved", { count: edits.length }));
      onSaved();
    } else if ("lines" in result && result.lines) {
      refuse(
        result.lines.map(({ sku }) => skuKey(sku)),
        result.lines,
      );
    } else {
      setFailure(result.code === "id_reused" ? t("savedEarlier") : wording.refusal(result));
    }
  }

  async function run(): Promise<void> {
    if (saving) return;
    setSaving(true);
    setFailure(null);
    await send();
    setSaving(false);
  }

  return { run, saving, failure, reason, setReason, note, setNote };
}
