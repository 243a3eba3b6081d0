import clsx from "clsx";
import { useTranslations } from "next-intl";
import type { Dispatch, ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { Button } from "@/components/ui/button";
import { useWording } from "@/components/wording/use-wording";
import { MAX_QUANTITY } from "@/lib/stock/limits";
import { unitsAt } from "@/lib/stock/records/location";
import type { FillingChange } from "@/lib/stock/views/undo";
import { countCell } from "../grid/cells";
import type { SkuLine } from "../grid/rows";
import { cellKey } from "../grid/shelves";
import type { Concern } from "./concerns";
import type { CellDraft, DraftAction } from "./drafts";
import { ShortOrders, useFillingChange } from "./short-orders";
import type { StopSelling } from "./use-counting";

interface Subject {
  concern: Concern;
  draft: CellDraft;
  line: SkuLine;
  dispatch: Dispatch<DraftAction>;
  stopSelling: StopSelling;
}

type Answer = [label: string, choose: () => void];

/** Beneath a SKU's row: why its count cannot be saved as it is, and the ways on. */
export function ConcernRow({
  id,
  span,
  nested,
  ...subject
}: Subject & { id: string; span: number; nested: boolean }): ReactNode {
  const { concern, draft, line, dispatch } = subject;
  const filling = useFillingChange(line.sku.code, concern.kind === "short");
  const [text, answers = []] = useQuestion(subject, filling);

  /** The count is done with if the undo has brought it about. Otherwise it stays, as a count and not a difference. */
  function afterUndo(requested: number, left: number): void {
    const [takes, seenActual] = [filling?.takes, unitsAt(line.stock, draft.at.id)];
    if (left === 0 && takes?.from === draft.at.id && seenActual - takes.units === requested)
      dispatch({ type: "escape", key: cellKey(draft) });
    else dispatch({ type: "answer", drafts: [{ ...draft, text: `${requested}`, seenActual }] });
  }

  return (
    <tr data-concern={line.sku.code} className="bg-bad-soft/40">
      <td colSpan={span} className="px-4 pb-2 text-[13px]">
        <div className={clsx("wrap-anywhere grid gap-1.5", nested && "sm:pl-4")}>
          <p id={id} role="alert" className="text-bad">
            {text}
          </p>
          {concern.kind === "short" && (
            <ShortOrders
              sku={line.sku.code}
              short={concern.short}
              onUndone={(left) => afterUndo(concern.requested, left)}
            />
          )}
          <div className="flex flex-wrap gap-2 empty:hidden">
            {answers.map(([label, choose]) => (
              <Button
                key={label}
                size="sm"
                onClick={({ detail: clicks }) => {
                  // The second half of a double click lands on whatever has moved here.
                  if (clicks > 1) return;
                  if (clicks === 0) countCell(cellKey(draft))?.focus();
                  choose();
                }}
              >
                {label}
              </Button>
            ))}
          </div>
        </div>
      </td>
    </tr>
  );
}

function useQuestion(
  { concern, draft, line, dispatch, stopSelling }: Subject,
  filling?: FillingChange,
): [text: string, answers?: Answer[]] {
  const t = useTranslations("inventory");
  const wording = useWording();
  const { several, nameOf } = useLocations();
  const key = cellKey(draft);
  const { sku, at } = draft;
  const code = several || !at.sells ? t("skuAt", { code: sku.code, location: nameOf(at.id) }) : sku.code;
  const actual = unitsAt(line.stock, at.id);
  const { available } = line.stock;
  const text = draft.text.trim();
  const amend = (changes: Partial<CellDraft>) => () => dispatch({ type: "answer", drafts: [{ ...draft, ...changes }] });
  const drop = (): void => dispatch({ type: "escape", key });

  switch (concern.kind) {
    case "unanswered":
      return [t("concern.unanswered")];
    case "unreadable":
      return [t(`entry.${concern.error}`, { text, actual, max: MAX_QUANTITY })];
    case "unusual": {
      const values = { code, text, actual, requested: concern.requested };
      return [
        t(draft.namesSku ? "concern.namesSku" : "concern.farOut", values),
        [
          [t("concern.leave", values), drop],
          [t("concern.confirm", values), amend({ confirmed: true })],
        ],
      ];
    }
    case "stale": {
      const { requested } = concern;
      const moved = actual - draft.seenActual;
      const recount = (label: "keepMine" | "mineLess" | "minePlus", count: number): Answer[] =>
        count < 0 || count === actual
          ? []
          : [
              [
                t(`concern.${label}`, { count, units: Math.abs(moved) }),
                amend({ text: `${count}`, seenActual: actual }),
              ],
            ];
      return [
        t("concern.stale", { code, seen: draft.seenActual, actual }),
        [
          ...recount(moved < 0 ? "mineLess" : "minePlus", requested + moved),
          ...recount("keepMine", requested),
          [t("concern.takeNew", { actual }), drop],
        ],
      ];
    }
    case "short": {
      const stop: Answer = [
        t("short.stop", { pending: actual - available }),
        () => stopSelling(line, at, concern.requested),
      ];
      const { problem } = concern;
      // The usual words suggest cancelling an order.
      const why =
        filling && problem.code === "below_pending"
          ? t("short.filling.below", { sku: problem.sku, pending: problem.pending, requested: problem.requested })
          : wording.problem(problem);
      return [why, available > 0 && actual - available > concern.requested ? [stop] : []];
    }
    case "refused":
      return [wording.problem(concern.problem)];
  }
}
