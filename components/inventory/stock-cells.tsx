import { useFormatter, useTranslations } from "next-intl";
import type { Dispatch, ReactNode } from "react";
import { useShop } from "@/components/shell/shop";
import { CountCell } from "./count-cell";
import type { Draft, DraftAction } from "./drafts";
import { readEntry, resultOf } from "./entry";
import { PendingLink } from "./pending-link";
import type { SkuLine } from "./rows";

export interface CellProps {
  line: SkuLine;
  draft: Draft | undefined;
  /** Of the message that explains what is wrong with the draft, if anything is. */
  concernId: string | undefined;
  dispatch: Dispatch<DraftAction>;
}

export function ActualCell({ line, ...editing }: CellProps): ReactNode {
  const format = useFormatter();
  const { sku, stock } = line;
  const { draft } = editing;
  const result = previewOf(draft, stock.actual);
  // A draft keeps its cell when the SKU is archived under it, or it could never be cleared.
  const editable = useShop().can("staff") && (!sku.archived || draft !== undefined);
  return (
    <>
      {draft && result !== undefined && (
        <span className="text-muted text-xs max-sm:block sm:mr-2">
          {format.number(stock.actual)} → {"by" in readEntry(draft) && format.number(result)}
        </span>
      )}
      {editable ? <CountCell sku={sku} actual={stock.actual} {...editing} /> : format.number(stock.actual)}
    </>
  );
}

export function PendingCell({ line: { sku, stock } }: CellProps): ReactNode {
  const t = useTranslations("inventory");
  const pending = stock.actual - stock.available;
  const title = t("pendingParts", { held: stock.held, committed: pending - stock.held });
  return <PendingLink units={pending} of={{ sku: sku.code }} title={title} />;
}

export function AvailableCell({ line: { stock }, draft }: CellProps): ReactNode {
  const format = useFormatter();
  const result = previewOf(draft, stock.actual);
  if (result === undefined) return format.number(stock.available);
  const available = stock.available + result - stock.actual;
  return (
    <>
      <span className="font-normal text-muted text-xs max-sm:block">{format.number(stock.available)} → </span>
      <span className={available < 0 ? "text-bad" : "text-accent"}>{format.number(available)}</span>
    </>
  );
}

/** What the draft would change actual to. One that got no answer may be part of actual already. */
function previewOf(draft: Draft | undefined, actual: number): number | undefined {
  const result = draft && !draft.sentIn ? resultOf(readEntry(draft), actual) : undefined;
  return result === actual ? undefined : result;
}
