import { DEFAULT_WORKLOAD, type Workload } from "@/lib/stock/simulation";

export const PRESETS = {
  race: DEFAULT_WORKLOAD,
  stampede: { ...DEFAULT_WORKLOAD, stock: 1_000, buyers: 500, attempts: 200, pauseMs: 0, seconds: 30 },
  sustained: { ...DEFAULT_WORKLOAD, stock: 1_000_000, buyers: 200, attempts: 1_000, pauseMs: 0, seconds: 5 },
} satisfies Record<string, Workload>;

export type PresetName = keyof typeof PRESETS;
