import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LineInput } from "@/components/lines/quantity-input";
import { plainAmount } from "@/lib/stock/numbers/decimal";
import { typedCost } from "./typed-cost";

interface CostInputProps {
  sku: string;
  value: string;
  /** What a blank stands for. */
  usual?: string;
  /** Another line of the SKU has this cost. */
  isRepeated?: boolean;
  className: string;
  onText: (text: string) => void;
}

export function CostInput({ sku, usual, isRepeated, ...props }: CostInputProps): ReactNode {
  const t = useTranslations();
  const { problem } = typedCost(props.value);
  const error = problem ? t(`lines.error.${problem}`) : isRepeated ? t("deliveries.error.sameCost") : undefined;
  return (
    <LineInput
      label={t("deliveries.costOf", { sku })}
      inputMode="decimal"
      placeholder={usual && plainAmount(usual)}
      error={error}
      {...props}
    />
  );
}
