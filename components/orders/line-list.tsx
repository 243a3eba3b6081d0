import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { gatherBundles, type MovedLine, recipesOf } from "@/lib/stock/order-bundles";
import type { Order } from "@/lib/stock/records/order";

const MAX_UNFOLDED = 12;

interface LineListProps {
  /** Each worded. */
  lines: string[];
  /** Of all of them, where they have quantities. */
  units?: number;
  /** A few would otherwise share a row. */
  isStacked?: boolean;
}

/** What one step of an order concerned. Many lines are folded away. */
export function LineList({ lines, units, isStacked }: LineListProps): ReactNode {
  const t = useTranslations("orders");
  if (lines.length === 0) return null;
  if (lines.length <= MAX_UNFOLDED)
    return <p className="whitespace-pre-line">{lines.join(isStacked ? "\n" : t("comma"))}</p>;
  const count = lines.length;
  return (
    <Fold label={units === undefined ? t("folded.changes", { count }) : t("folded.lines", { units, count })}>
      <AllLines lines={lines} />
    </Fold>
  );
}

/** Its content is made only once it is opened. */
export function Fold({ label, children }: { label: string; children: ReactNode }): ReactNode {
  const [isOpen, setIsOpen] = useState(false);
  return (
    <details onToggle={({ currentTarget }) => setIsOpen(currentTarget.open)}>
      <summary className="w-fit cursor-pointer hover:text-accent">{label}</summary>
      {isOpen && children}
    </details>
  );
}

export function AllLines({ lines }: { lines: string[] }): ReactNode {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, which a keyboard must be able to do.
    <p tabIndex={0} className="my-1 max-h-64 overflow-y-auto whitespace-pre-line rounded-lg border px-3 py-2">
      {lines.join("\n")}
    </p>
  );
}

/** Tells a bundle's part from the same SKU on its own. */
export function usePieceName(): (piece: { sku: string; bundle?: string }) => string {
  const t = useTranslations("orders");
  return ({ sku, bundle }) => (bundle ? t("partOf", { sku, bundle }) : sku);
}

/**
 * Words the lines of a step, with a bundle in place of its parts. `word` says where a line's units left from or went to,
 * which is said of each part where it differs among them.
 */
export function useStepWording(
  order: Pick<Order, "lines">,
): (lines: MovedLine[], word: (line: MovedLine) => string) => string[] {
  const t = useTranslations("orders");
  const nameOf = usePieceName();
  const recipes = recipesOf(order.lines);
  return (lines, word) =>
    gatherBundles(lines, recipes).map(({ pieces, ...line }) =>
      pieces
        ? t("lineOfPieces", { sku: line.sku, quantity: line.quantity, pieces: pieces.map(word).join(t("comma")) })
        : word({ ...line, sku: nameOf(line) }),
    );
}

/** "2 × BEAN, 1 × MUG". */
export function useLinesWording(): (lines: { sku: string; quantity: number }[]) => string {
  const t = useTranslations("orders");
  return (lines) => lines.map(({ sku, quantity }) => t("line", { sku, quantity })).join(t("comma"));
}

export function unitsOf(lines: { quantity: number }[]): number {
  return lines.reduce((sum, { quantity }) => sum + quantity, 0);
}
