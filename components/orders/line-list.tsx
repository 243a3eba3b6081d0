import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";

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

export function unitsOf(lines: { quantity: number }[]): number {
  return lines.reduce((sum, { quantity }) => sum + quantity, 0);
}
