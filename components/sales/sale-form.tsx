import { useTranslations } from "next-intl";
import { type ComponentProps, Fragment, type ReactNode, useState } from "react";
import { WriteForm } from "@/components/data/write-form";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { SaleResult } from "@/lib/stock/results";
import type { SaleView } from "@/lib/stock/views/sales";

export interface SaleTaskProps {
  /** With the terms that it had on opening. */
  sale: SaleView;
  /** Fills the form in anew. Undefined until the page has newer terms. */
  onReload: (() => void) | undefined;
  onClose: () => void;
}

interface SaleAsSeenProps {
  sale: SaleView;
  children: (seen: Omit<SaleTaskProps, "onClose">) => ReactNode;
}

/** Keeps a dialog on the terms that it opened with, so that it overwrites nobody's change. Orders go on counting. */
export function SaleAsSeen({ sale, children }: SaleAsSeenProps): ReactNode {
  const [seen, setSeen] = useState(sale);
  const shown =
    sale.version === seen.version ? { sale, onReload: undefined } : { sale: seen, onReload: () => setSeen(sale) };
  return <Fragment key={seen.version}>{children(shown)}</Fragment>;
}

/** A form whose input has the seen sale's version as `expectedVersion`. */
export function SaleForm<Input, Sent extends Input>({
  onReload,
  children,
  disabled,
  ...props
}: ComponentProps<typeof WriteForm<Input, Sent, SaleResult>> & Pick<SaleTaskProps, "onReload">): ReactNode {
  const t = useTranslations("sales.changed");
  const isStale = props.action.refusal?.code === "stale_sale";
  return (
    <WriteForm {...props} disabled={disabled || isStale} explained={isStale}>
      {children}
      {isStale && (
        <Notice tone="warn">
          <div className="grid justify-items-start gap-2">
            {t("refused")}
            <Button size="sm" className="text-ink" disabled={!onReload} onClick={onReload}>
              {t("reload")}
            </Button>
          </div>
        </Notice>
      )}
    </WriteForm>
  );
}
