import { useEffect, useEffectEvent } from "react";
import { useKeeper } from "@/components/data/use-kept";
import type { ChangeStock } from "@/lib/stock/commands";
import type { Reason } from "@/lib/stock/records/ledger";
import { cellKey } from "../grid/shelves";
import type { CellDraft, Drafts } from "./drafts";

export interface SaveDetails {
  reason: Reason;
  note: string;
}

interface Unsaved {
  drafts: Drafts;
  /** These come back as a save that got no answer. */
  onTheirWay: CellDraft[] | undefined;
  details: SaveDetails;
}

interface Kept {
  details: SaveDetails;
  /** `sentIn` is a place in `requests`, which a thousand drafts may share. */
  drafts: (Omit<CellDraft, "sentIn"> & { sentIn: number })[];
  requests: ChangeStock[];
}

/** Keeps unsaved counts through a reload. */
export function useKeptDrafts(
  { drafts, onTheirWay, details }: Unsaved,
  onBack: (kept: { drafts: CellDraft[]; details: SaveDetails }) => void,
): void {
  const [keep, read] = useKeeper<Kept>("inventory-drafts");

  const bringBack = useEffectEvent(() => {
    const kept = read();
    if (kept) onBack({ ...kept, drafts: kept.drafts.map((each) => ({ ...each, sentIn: kept.requests[each.sentIn] })) });
  });
  useEffect(() => bringBack(), []);

  const store = useEffectEvent((all: CellDraft[], own: SaveDetails) => {
    const requests = [...new Set(all.flatMap(({ sentIn }) => sentIn ?? []))];
    const slim = all.map(({ sku, sentIn, ...draft }) => ({
      ...draft,
      // With many locations these would outgrow the browser's store. They are read again anyway.
      sku: { ...sku, bins: [], countedAtMs: [], mysql: { ...sku.mysql, levels: null } },
      sentIn: sentIn ? requests.indexOf(sentIn) : -1,
    }));
    keep(all.length > 0 ? { drafts: slim, requests, details: own } : undefined);
  });
  useEffect(() => {
    store(
      [...new Map([...drafts, ...(onTheirWay ?? []).map((draft) => [cellKey(draft), draft] as const)]).values()],
      details,
    );
  }, [drafts, onTheirWay, details]);
}
