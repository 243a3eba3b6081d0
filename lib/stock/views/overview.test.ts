import { afterEach, expect, it, vi } from "vitest";
import { CHART_DAYS, slotAt, soldByLocalDay } from "./overview";

afterEach(() => vi.unstubAllEnvs());

it.each([
  ["Asia/Kathmandu", "2026-11-01T00:00+05:45", "2026-11-02T00:00+05:45"],
  // A day of 25 hours.
  ["America/New_York", "2026-11-01T00:00-04:00", "2026-11-02T00:00-05:00"],
])("parts days at midnight in %s", (zone, start, end) => {
  vi.stubEnv("TZ", zone);
  const [startMs, endMs] = [Date.parse(start), Date.parse(end)];
  const sales = [0, startMs - 1, startMs, endMs - 1, endMs].map((atMs, index) => [slotAt(atMs), 2 ** index]);
  const days = soldByLocalDay(sales, endMs + 1);
  expect(days).toHaveLength(CHART_DAYS);
  expect(days.map(({ units }) => units).filter(Boolean)).toEqual([2, 12, 16]);
  expect(days.at(-2)).toEqual({ startMs, units: 12 });
});
