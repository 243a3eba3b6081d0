import { afterEach, expect, it, vi } from "vitest";
import { endOfDay, startOfDay } from "./local-time";

afterEach(() => vi.unstubAllEnvs());

it.each([
  ["Asia/Shanghai", "2025-02-28", "2025-02-27T16:00", "2025-02-28T15:59"],
  ["America/New_York", "2025-11-02", "2025-11-02T04:00", "2025-11-03T04:59"],
  // The last hour comes twice, the first hour is skipped, and the last hour is skipped.
  ["Africa/Cairo", "2024-10-31", "2024-10-30T21:00", "2024-10-31T21:59"],
  ["America/Santiago", "2024-09-08", "2024-09-08T04:00", "2024-09-09T02:59"],
  ["America/Nuuk", "2024-03-30", "2024-03-30T02:00", "2024-03-31T00:59"],
])("gives the whole of a day in %s", (zone, day, start, end) => {
  vi.stubEnv("TZ", zone);
  expect([startOfDay(day), endOfDay(day)]).toEqual([`${start}:00.000Z`, `${end}:59.999Z`]);
});

it("gives nothing for an empty field", () => {
  expect([startOfDay(""), endOfDay("")]).toEqual([undefined, undefined]);
});
