import Table from "cli-table3";
import { Option } from "commander";
import { createTranslator } from "use-intl/core";
import { z } from "zod";
import messages from "../../messages/en/simulator.json" with { type: "json" };
import { Comparison, startComparison } from "../services/simulations/start-comparison";
import { setting } from "../services/simulations/workload";
import {
  DEFAULT_WORKLOAD,
  type HeatOutcome,
  type Plan,
  PRESETS,
  type PresetName,
  progressOf,
  type Run,
  STRATEGY_NAMES,
  type Workload,
} from "../stock/simulation";
import { describeCause, describeFinding } from "../stock/views/simulation-words";
import { checkedBy, defineCommand } from "./command";
import { type OutputOptions, print } from "./output";
import { withContext } from "./with-context";

const BAR_CHARACTERS = 30;
const REDRAW_MS = 100;

const WORKLOAD_OPTIONS: Record<keyof Workload, [flags: string, description: string]> = {
  stock: ["--stock <units>", "units on sale"],
  buyers: ["--buyers <count>", "buyers at once"],
  attempts: ["--attempts <count>", "tries per buyer"],
  units: ["--units <count>", "units per order"],
  unpaidPercent: ["--unpaid-percent <share>", "accepted orders that are never paid, and so cancelled"],
  pauseMs: ["--pause-ms <ms>", "the application's work, for the two strategies that pause"],
  seconds: ["--seconds <limit>", "each strategy's time limit"],
};

const StrategyList = z
  .string()
  .transform((text) => (text === "all" ? [...STRATEGY_NAMES] : text.split(",").map((name) => name.trim())))
  .pipe(z.array(z.enum(STRATEGY_NAMES, `Must be all, or any of ${STRATEGY_NAMES.join(", ")}`)));

interface SimulateOptions extends OutputOptions, Partial<Workload> {
  strategy?: string[];
  preset: PresetName;
  wipe?: boolean;
}

export const simulateCommand = defineCommand("simulate", "race ways of deducting stock, on throwaway data")
  .option("--strategy <names>", `all (the default), or some of ${STRATEGY_NAMES.join(",")}`, checkedBy(StrategyList))
  .addOption(
    new Option("--preset <name>", "where the numbers below start").choices(Object.keys(PRESETS)).default("race"),
  )
  .option("--wipe", "Redis loses the run's keys in mid-sale")
  .action(async ({ json, strategy, preset, ...settings }: SimulateOptions) => {
    const parsed = Comparison.safeParse({ ...PRESETS[preset], ...settings, strategies: strategy ?? STRATEGY_NAMES });
    if (!parsed.success) throw new Error(`${parsed.error.issues[0]?.message}.`);
    const outcomes = await simulate(parsed.data);
    print({ json }, outcomes.length === 1 ? outcomes[0] : outcomes, describe(parsed.data, outcomes));
  });
for (const name of Object.keys(WORKLOAD_OPTIONS) as (keyof Workload)[]) {
  const [flags, description] = WORKLOAD_OPTIONS[name];
  const WholeNumber = z
    .string()
    .transform((text) => Number(text.trim() || Number.NaN))
    .pipe(setting(name).unwrap());
  simulateCommand.option(flags, `${description} (${DEFAULT_WORKLOAD[name]})`, checkedBy(WholeNumber));
}

function simulate(plan: Comparison): Promise<HeatOutcome[]> {
  return withContext(async (context) => {
    const started = await startComparison(context, { actor: "cli" }, plan);
    if (!started.ok) throw new Error(started.code === "simulator_busy" ? messages.busy : messages.storeAway);
    const hideProgress = showProgress(started.run);
    const failure = await started.ended;
    hideProgress();
    if (failure) throw failure;
    return started.run.heats.flatMap(({ outcome }) => outcome ?? []);
  });
}

/** Only on a terminal. Gives the way to end it. */
function showProgress(run: Run): () => void {
  const { stderr } = process;
  const draw = (text: string): void => void (stderr.isTTY && stderr.write(`\r\x1b[K${text}`));
  const timer = setInterval(() => {
    const share = progressOf(run);
    const bar = "█".repeat(Math.round(share * BAR_CHARACTERS)).padEnd(BAR_CHARACTERS, "░");
    draw(`${bar} ${Math.floor(100 * share)}% ${run.heats.at(-1)?.strategy ?? ""}`);
  }, REDRAW_MS);
  return () => {
    clearInterval(timer);
    draw("");
  };
}

function describe(plan: Plan, outcomes: HeatOutcome[]): string {
  const t = createTranslator({ locale: "en", messages });
  const counts = ["sold", "refused", "oversold", "unsold", "lost", "redisStock", "mysqlStock", "perSecond"] as const;
  const durations = ["p50Ms", "p99Ms", "pauseMs"] as const;
  const figures = [
    ...counts.map((name) => t(`figures.${name}`)),
    ...durations.map((name) => `${t(`figures.${name}`)} ms`),
  ];
  const table = new Table({
    head: [t("strategy"), ...figures],
    colAligns: ["left", ...figures.map(() => "right" as const)],
    style: { head: [], border: [], compact: true },
  });
  for (const outcome of outcomes) {
    const number = (name: (typeof counts | typeof durations)[number], maximumFractionDigits: number): string =>
      outcome[name]?.toLocaleString("en", { maximumFractionDigits }) ?? "–";
    table.push([
      outcome.strategy,
      ...counts.map((name) => number(name, 0)),
      ...durations.map((name) => number(name, 1)),
    ]);
  }
  const { buyers, attempts, units, stock } = plan;
  return [
    t("crowd", { buyers, attempts, units, stock }),
    table.toString(),
    ...outcomes.map((each) => `${each.strategy}: ${describeFinding(t, each, plan)} ${describeCause(t, each)}`),
  ].join("\n");
}
