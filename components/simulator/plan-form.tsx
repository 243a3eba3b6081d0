import { Play } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { useKept } from "@/components/data/use-kept";
import { Button } from "@/components/ui/button";
import { Card, CardBody } from "@/components/ui/card";
import { Form } from "@/components/ui/form";
import { Switch } from "@/components/ui/input";
import { Segmented } from "@/components/ui/segmented";
import {
  type Plan,
  PRESETS,
  type PresetName,
  STRATEGY_NAMES,
  type StrategyName,
  WORKLOAD_RANGES,
  type Workload,
} from "@/lib/stock/simulation";
import { StartRefusal } from "./run-status";
import { StrategyPicker } from "./strategy-picker";
import { type TypedWorkload, WorkloadFields, workloadDraft } from "./workload-fields";

const SETTINGS = Object.keys(WORKLOAD_RANGES) as (keyof Workload)[];
const PRESET_NAMES = Object.keys(PRESETS) as PresetName[];

type Settings = TypedWorkload & { strategies: readonly StrategyName[]; wipe: boolean };

interface PlanFormProps {
  /** The settings to start from, until this tab has its own. */
  last: Plan | undefined;
  running: boolean;
  onStarted: (id: number) => void;
}

export function PlanForm({ last, running, onStarted }: PlanFormProps): ReactNode {
  const t = useTranslations("simulator");
  const start = useShopAction("launchComparison", { about: running });
  const [kept, keep] = useKept<Settings>("simulator-settings");
  const settings = kept ?? last ?? { ...PRESETS.race, strategies: STRATEGY_NAMES, wipe: false };
  const { strategies, wipe } = settings;
  const change = (changes: Partial<Settings>): void => keep({ ...settings, ...changes });
  const draft = workloadDraft(SETTINGS, settings, change);
  const preset = PRESET_NAMES.find((name) => SETTINGS.every((each) => PRESETS[name][each] === draft.values?.[each]));
  const busy = start.pending || running;

  async function submit(): Promise<void> {
    const started = draft.values && (await start.run({ ...draft.values, strategies: [...strategies], wipe }));
    if (started?.ok) onStarted(started.id);
  }

  return (
    <Card>
      <CardBody>
        <Form aria-label={t("newRun")} onSubmit={submit} onChange={start.reset}>
          <div className="flex flex-wrap items-center gap-x-3 gap-y-2">
            <Segmented<PresetName | "custom">
              label={t("presets.label")}
              value={preset ?? "custom"}
              options={PRESET_NAMES.map((value) => ({ value, label: t(`presets.${value}.name`) }))}
              onChange={(name) => draft.change(PRESETS[name as PresetName])}
            />
            <p className="text-[13px] text-muted">{t(`presets.${preset ?? "custom"}.help`)}</p>
          </div>
          <div className="grid grid-cols-2 gap-3 sm:grid-cols-4 xl:grid-cols-7">
            <WorkloadFields draft={draft} />
          </div>
          <StrategyPicker chosen={strategies} onChange={(chosen) => change({ strategies: chosen })} />
          <StartRefusal refusal={start.refusal} />
          <div className="flex flex-wrap items-center justify-between gap-3 border-t pt-4">
            <Switch label={t("wipe")} checked={wipe} onChange={(event) => change({ wipe: event.target.checked })} />
            <Button type="submit" variant="primary" busy={busy} disabled={strategies.length === 0}>
              {!busy && <Play />}
              {t("start", { count: strategies.length })}
            </Button>
          </div>
        </Form>
      </CardBody>
    </Card>
  );
}
