import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/input";
import { STRATEGY_NAMES, type StrategyName } from "@/lib/stock/simulation";

interface StrategyPickerProps {
  chosen: readonly StrategyName[];
  onChange: (chosen: readonly StrategyName[]) => void;
}

export function StrategyPicker({ chosen, onChange }: StrategyPickerProps): ReactNode {
  const t = useTranslations("simulator");
  const all = chosen.length === STRATEGY_NAMES.length;
  const toggle = (name: StrategyName): void =>
    onChange(STRATEGY_NAMES.filter((each) => chosen.includes(each) !== (each === name)));
  return (
    <fieldset aria-label={t("picker.label")} className="min-w-0">
      <div className="mb-1 flex items-center justify-between">
        <p className="font-medium text-[13px]">{t("picker.label")}</p>
        <Button variant="ghost" size="sm" onClick={() => onChange(all ? [] : STRATEGY_NAMES)}>
          {t(all ? "picker.none" : "picker.all")}
        </Button>
      </div>
      <div className="grid gap-2 sm:grid-cols-2 xl:grid-cols-5">
        {STRATEGY_NAMES.map((name) => (
          <Checkbox
            key={name}
            className="items-start! rounded-lg border px-2.5 py-2 has-checked:border-line-strong has-checked:bg-sunken/60 [&>input]:mt-0.5"
            checked={chosen.includes(name)}
            onChange={() => toggle(name)}
            label={
              <span className="min-w-0">
                <span className="block font-medium text-[13px]">{name}</span>
                <span className="block text-muted text-xs">{t(`strategies.${name}.how`)}</span>
              </span>
            }
          />
        ))}
      </div>
    </fieldset>
  );
}
