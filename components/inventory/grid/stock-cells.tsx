import { useFormatter, useTranslations } from "next-intl";
import type { Dispatch, ReactNode } from "react";
import { useLocations } from "@/components/locations/use-locations";
import { ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { CountCell } from "../counting/count-cell";
import { type CellDraft, type DraftAction, gainOf, previewOf } from "../counting/drafts";
import { readEntry } from "../counting/entry";
import { PendingLink } from "./pending-link";
import { availableIn, type SkuLine, unitsInView } from "./rows";
import type { Shelf } from "./shelves";

export interface CellProps {
  line: SkuLine;
  /** The location that the row is of. Without one, it is of the whole SKU. */
  location: string | undefined;
  /** What the row counts. Nothing, where the SKU's locations have rows of their own or need them. */
  at: Shelf | undefined;
  /** The SKU's, at every location. */
  drafts: CellDraft[];
  /** Of the message that explains what is wrong with the row's draft, if anything is. */
  concernId: string | undefined;
  dispatch: Dispatch<DraftAction>;
  /** Shows or hides the rows of the SKU's locations. */
  setOpen: (skuKey: string, open: boolean) => void;
  open?: boolean;
}

export function ActualCell({
  line: { sku, stock },
  location,
  at,
  drafts,
  setOpen,
  open,
  ...editing
}: CellProps): ReactNode {
  const t = useTranslations("inventory");
  const format = useFormatter();
  const { nameOf } = useLocations();
  const units = unitsInView(stock, location);
  const draft = drafts.find((each) => each.at.id === at?.id);
  const result = draft && previewOf(draft, units);
  // A draft keeps its cell when the SKU is archived under it, or it could never be cleared.
  const editable = useShop().can("staff") && (!sku.archived || draft !== undefined);
  if (!at) {
    return (
      <button
        type="button"
        aria-expanded={open}
        aria-label={t("openLocations", { code: sku.code, units })}
        className="link h-8 min-w-12 text-right"
        onClick={() => setOpen(sku.key, !open)}
      >
        {format.number(units)}
      </button>
    );
  }
  const label = location
    ? t("skuAt", { code: sku.code, location: nameOf(location) })
    : t("actualOf", { code: sku.code });
  return (
    <>
      {draft && result !== undefined && (
        <span className="text-muted text-xs max-sm:block sm:mr-2">
          {format.number(units)} → {"by" in readEntry(draft) && format.number(result)}
        </span>
      )}
      {editable ? (
        <CountCell key={at.id} actual={units} {...{ sku, at, label, draft }} {...editing} />
      ) : (
        format.number(units)
      )}
    </>
  );
}

export function PendingCell({ line: { sku, stock } }: CellProps): ReactNode {
  const t = useTranslations("inventory");
  const pending = stock.actual - stock.available;
  const title = t("pendingParts", { held: stock.held, committed: pending - stock.held });
  return <PendingLink units={pending} of={{ sku: sku.code }} title={title} />;
}

export function AvailableCell({ line, drafts }: CellProps): ReactNode {
  const format = useFormatter();
  const { sku, stock } = line;
  const available = stock.available + gainOf(drafts, stock);
  if (sku.bundle || available === stock.available) return format.number(availableIn(line));
  return (
    <>
      <span className="font-normal text-muted text-xs max-sm:block">{format.number(stock.available)} → </span>
      <span className={available < 0 ? "text-bad" : "text-accent"}>{format.number(available)}</span>
    </>
  );
}

/** Leads to the deliveries behind it. */
export function IncomingCell({ line: { sku, stock } }: Pick<CellProps, "line">): ReactNode {
  const format = useFormatter();
  if (!stock.incoming) return <span className="text-muted">0</span>;
  return (
    <ShopLink path="/deliveries" params={{ sku: sku.code }}>
      <span className="inline-block min-w-6 leading-6 underline decoration-inherit">
        {format.number(stock.incoming)}
      </span>
    </ShopLink>
  );
}
