export type ProgramKind = "MySQL" | "MariaDB" | "Redis";

/** A kind of server, and its release series, such as "8.4". */
export interface Release {
  kind: ProgramKind;
  series: string;
}

export const OLDEST_DATABASES: Release[] = [
  { kind: "MySQL", series: "8.4" },
  { kind: "MariaDB", series: "10.11" },
];

export const OLDEST_REDIS: Release = { kind: "Redis", series: "7.0" };

export function compareSeries(a: string, b: string): number {
  return a.localeCompare(b, "en", { numeric: true });
}
