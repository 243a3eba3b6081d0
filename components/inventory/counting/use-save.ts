import { useTranslations } from "next-intl";
import { type Dispatch, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { fetchRead } from "@/components/data/use-read";
import { lookUp } from "@/components/lines/look-up";
import { useShop } from "@/components/shell/shop";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";
import type { ChangeStock } from "@/lib/stock/commands";
import { MAX_LINES } from "@/lib/stock/limits";
import { type Reason, WRITE_OFF_REASONS } from "@/lib/stock/records/ledger";
import { unitsAt } from "@/lib/stock/records/location";
import { skuKey } from "@/lib/stock/records/sku";
import type { SkuLine } from "../grid/rows";
import { cellKey, type Shelf } from "../grid/shelves";
import { concernOf } from "./concerns";
import {
  type CellDraft,
  changeOf,
  changesNothing,
  type DraftAction,
  type Drafts,
  groupBySku,
  previewOf,
} from "./drafts";
import { type SaveDetails, useKeptDrafts } from "./use-kept-drafts";

/** Many shops have codes such as 100, which is far more often a count. */
const MIN_CODE_CHARACTERS = 4;
const NO_DETAILS: SaveDetails = { reason: "correction", note: "" };

interface SaveOptions {
  drafts: Drafts;
  dispatch: Dispatch<DraftAction>;
  /** The rows on screen. */
  lines: SkuLine[];
  /** Awaited after each answer, so that the rows are never behind it. */
  refresh: () => Promise<unknown>;
  onSaved: () => void;
  /** Gets the drafts to put right. */
  onRefused: (drafts: CellDraft[]) => void;
}

export interface Save {
  /** Saves every draft or none. */
  run: () => Promise<void>;
  /** Saves one cell alone at the count that leaves none of its SKU available. Says whether it did. */
  stopSelling: (line: SkuLine, at: Shelf, counted: number) => Promise<boolean>;
  saving: boolean;
  /** Why there are still drafts after the last try. */
  failure: string | undefined;
  reason: Reason;
  setReason: (reason: Reason) => void;
  note: string;
  setNote: (note: string) => void;
}

export function useSave({ drafts, dispatch, lines, refresh, onSaved, onRefused }: SaveOptions): Save {
  const t = useTranslations("inventory");
  const wording = useWording();
  const toast = useToast();
  const shop = useShop();
  const action = useShopAction("changeStock");
  const [saving, setSaving] = useState(false);
  const [refused, setRefused] = useState<{ text?: string; drafts?: CellDraft[]; tried?: CellDraft[] }>();
  const [details, setDetails] = useState(NO_DETAILS);
  const { reason, note } = details;
  const [onTheirWay, setOnTheirWay] = useState<CellDraft[]>();
  useKeptDrafts({ drafts, onTheirWay, details }, (kept) => {
    dispatch({ type: "mark", drafts: kept.drafts });
    setDetails(kept.details);
  });
  if (refused && drafts.size === 0) setRefused(undefined);
  // They are about these drafts, however those go: saved, discarded or undone.
  if (drafts.size === 0 && details !== NO_DETAILS) setDetails(NO_DETAILS);
  const all = [...drafts.values()];
  const lineOf = (draft: CellDraft): SkuLine | undefined => lines.find(({ sku }) => sku.key === draft.sku.key);

  function unitsNow(draft: CellDraft): number | undefined {
    const line = lineOf(draft);
    return line && unitsAt(line.stock, draft.at.id);
  }

  function putsOnSale(draft: CellDraft): boolean {
    const units = unitsNow(draft) ?? draft.seenActual;
    return draft.at.sells && (previewOf(draft, units) ?? units) > units;
  }

  function refuse(which: CellDraft[]): void {
    setRefused({ drafts: which, tried: all });
    onRefused(which);
  }

  /** Says whether the drafts were saved. */
  async function send(sent: CellDraft[], request: ChangeStock): Promise<boolean> {
    const frozen = sent.map((draft) => ({ ...draft, sentIn: request }));
    setOnTheirWay(frozen);
    const result = await action.run(request);
    const problems = "lines" in result ? result.lines : undefined;
    if (result.ok) {
      await refresh();
      dispatch({ type: "saved", keys: sent.map(cellKey) });
    } else if (problems || result.code === "location_not_found") {
      await refresh();
      // The engine looks for a repeat before it looks at the lines, so an earlier try was not applied either.
      const thawed = sent.map((draft) => (draft.sentIn ? { ...draft, sentIn: undefined } : draft));
      if (sent[0]?.sentIn) dispatch({ type: "mark", drafts: thawed });
      const named = new Set(
        problems?.map((problem) => `${skuKey(problem.sku)}\n${"location" in problem ? problem.location : ""}`),
      );
      const isNamed = (draft: CellDraft): boolean =>
        [draft.at.id, ""].some((at) => named.has(`${skuKey((lineOf(draft) ?? draft).sku.code)}\n${at}`));
      if (problems) refuse(thawed.filter(isNamed));
      else setRefused({ text: wording.refusal(result) });
    } else if (result.code === "unavailable") {
      dispatch({ type: "mark", drafts: frozen });
    } else setRefused({ text: wording.refusal(result) });
    setOnTheirWay(undefined);
    return result.ok;
  }

  function sendNew(sent: CellDraft[], details: Pick<ChangeStock, "reason" | "note">): Promise<boolean> {
    return send(sent, { id: newId(), ...details, changes: sent.flatMap((draft) => changeOf(draft) ?? []) });
  }

  /** A scanner too slow to tell from typing leaves a code as a count, which may be close to the real one. */
  async function markCodes(edits: CellDraft[]): Promise<CellDraft[] | undefined> {
    const doubtful = edits.filter(({ text, confirmed }) => !confirmed && text.trim().length >= MIN_CODE_CHARACTERS);
    if (doubtful.length === 0) return [];
    const found = await lookUp(
      shop.id,
      doubtful.map(({ text }) => text),
    );
    if (!found.ok) return undefined;
    const marked = doubtful.flatMap((draft) => (found.find(draft.text) ? { ...draft, namesSku: true } : []));
    if (marked.length > 0) dispatch({ type: "mark", drafts: marked });
    return marked;
  }

  /** A SKU's code may have changed since its count was typed, and even have passed to another SKU. */
  async function withCodesNow(edits: CellDraft[]): Promise<CellDraft[] | undefined> {
    const codes = new Map(lines.map(({ sku }) => [sku.key, sku.code]));
    for (let keys = [...groupBySku(edits).keys()].filter((key) => !codes.has(key)); keys.length > 0; ) {
      const live = await fetchRead(shop.id, "inventory-live", { keys });
      if (!live.ok || !live.stored) return undefined;
      for (const { key, code } of live.stored.skus) codes.set(key, code);
      keys = keys.slice(live.codesRead);
    }
    const current = edits.map((draft) => {
      const code = codes.get(draft.sku.key) ?? draft.sku.code;
      return code === draft.sku.code ? draft : { ...draft, sku: { ...draft.sku, code } };
    });
    const recoded = current.filter((draft, at) => draft !== edits[at]);
    if (recoded.length > 0) dispatch({ type: "mark", drafts: recoded });
    return current;
  }

  async function saveAll(): Promise<void> {
    // Word for word and under its own id, so that what was applied is not applied again.
    for (const request of new Set(all.flatMap(({ sentIn }) => sentIn ?? []))) {
      if (
        !(await send(
          all.filter(({ sentIn }) => sentIn === request),
          request,
        ))
      )
        return;
      toast(t("save.saved", { count: request.changes.length }));
    }

    const edits = all.filter((draft) => !draft.sentIn && !changesNothing(draft, unitsNow(draft)));
    if (edits.length > MAX_LINES) return setRefused({ text: t("save.tooMany", { max: MAX_LINES }) });
    const bySku = groupBySku(edits);
    const stopped = edits.filter((draft) => concernOf(draft, lineOf(draft), bySku.get(draft.sku.key)));
    if (stopped.length > 0) return refuse(stopped);
    // "+5, damaged" is likely to mean five more that are damaged.
    const raised = WRITE_OFF_REASONS.includes(reason) ? edits.find(putsOnSale) : undefined;
    if (raised)
      return setRefused({ text: t("save.raised", { code: raised.sku.code, reason: wording.reason(reason) }) });
    const codes = await markCodes(edits);
    if (!codes) return setRefused({ text: t("save.notSent") });
    if (codes.length > 0) return refuse(codes);

    const current = await withCodesNow(edits);
    if (!current) return setRefused({ text: t("save.notSent") });
    if (edits.length > 0) {
      if (!(await sendNew(current, { reason, note: note.trim() || undefined }))) return;
      toast(t("save.saved", { count: edits.length + all.filter(({ sentIn }) => sentIn).length }));
    }
    dispatch({ type: "saved", keys: all.map(cellKey) });
    onSaved();
  }

  async function alone<Value>(work: () => Promise<Value>): Promise<Value | undefined> {
    if (saving) return undefined;
    setSaving(true);
    setRefused(undefined);
    dispatch({ type: "stopTyping" });
    return work().finally(() => setSaving(false));
  }

  function failure(): string | undefined {
    if (refused?.text) return refused.text;
    if (all.some(({ sentIn }) => sentIn)) return t("save.unanswered");
    if (!refused?.drafts) return undefined;
    // A draft that has been edited or answered since is another object.
    const [named, tried] = [new Set(refused.drafts), new Set(refused.tried)];
    const bySku = groupBySku(all);
    // As the rows are now: stock goes on moving, so a question can come or go after the try.
    const count = all.filter((draft) => {
      const line = lineOf(draft);
      if (!line) return named.has(draft);
      return (named.has(draft) || tried.has(draft)) && concernOf(draft, line, bySku.get(draft.sku.key));
    }).length;
    if (count > 0) return t("save.refused", { count });
    return all.some((draft) => named.has(draft)) ? t("save.again") : undefined;
  }

  return {
    run: () => alone(saveAll),
    async stopSelling({ sku, stock }, at, counted) {
      const units = unitsAt(stock, at.id);
      const floor = units - stock.available;
      const draft = { sku, at, text: `${floor}`, seenActual: units };
      const details = { reason: "count", note: t("short.note", { counted, short: floor - counted }) } as const;
      return (await alone(() => sendNew([draft], details))) ?? false;
    },
    saving,
    failure: failure(),
    reason,
    setReason: (chosen) => setDetails({ note, reason: chosen }),
    note,
    setNote: (typed) => setDetails({ reason, note: typed }),
  };
}
