import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { QuantityInput } from "@/components/lines/quantity-input";
import type { Part } from "@/lib/stock/records/bundle";
import { useLinesWording, usePieceName } from "./line-list";

interface LineRowProps {
  sku: string;
  name: string;
  /** Of one bundle. */
  parts?: Part[];
  /** It is a part of that. */
  bundle?: string;
  waiting?: number;
  typed: string;
  onType: (typed: string) => void;
  min?: number;
  /** An empty field is not taken for 0. */
  required?: boolean;
  /** After the quantity. */
  beside?: ReactNode;
  /** Below, across the row. */
  children?: ReactNode;
}

/** One of an order's lines in a form, with a quantity to type. It goes in `LineRows`. */
export function LineRow(props: LineRowProps): ReactNode {
  const { sku, name, parts, bundle, waiting, typed, onType, min = 0, required, beside, children } = props;
  const t = useTranslations("orders");
  const label = usePieceName()({ sku, bundle });
  const wordLines = useLinesWording();
  return (
    <li className="col-span-full grid grid-cols-subgrid items-center gap-y-1.5">
      <div className="wrap-anywhere">
        <p className="font-medium">{label}</p>
        <p className="text-muted text-xs">{name}</p>
        {parts && <p className="text-muted text-xs">{t("eachHas", { parts: wordLines(parts) })}</p>}
        {waiting ? <p className="text-warn text-xs">{t("waitsFor", { count: waiting })}</p> : null}
      </div>
      <QuantityInput
        aria-label={t("quantityOf", { sku: label })}
        min={min}
        required={required}
        value={typed}
        onChange={(event) => onType(event.target.value)}
      />
      <span className="flex items-center gap-1 whitespace-nowrap text-muted tabular-nums">{beside}</span>
      {children && <div className="col-span-full flex flex-wrap items-center gap-2 pb-1">{children}</div>}
    </li>
  );
}

export function LineRows({ children }: { children: ReactNode }): ReactNode {
  return <ul className="grid grid-cols-[1fr_5.5rem_minmax(2rem,auto)] gap-2">{children}</ul>;
}
