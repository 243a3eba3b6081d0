// A backup is gzipped JSON lines: a header, then for each table its columns and its rows. It holds data and no SQL, so
// it loads into MySQL and MariaDB alike, and into any later Stockade. Gzip's checksum shows damage or a missing end.

export const FORMAT = "stockade-backup/1";

export interface Header {
  format: typeof FORMAT;
  /** The last migration of the database that it was taken from. */
  migration: number;
  takenAt: string;
  /** The shards of each database but home. Absent where there were none. */
  shards?: Record<string, number[]>;
}

/** A table comes once for each database that had rows of it. */
export interface TableStart {
  table: string;
  columns: string[];
  /** Absent for home. */
  database?: string;
}

/** Bytes are a list of one string, with a character for each byte. */
export type Cell = string | number | null | [string];

export interface BackupSummary {
  takenAt: string;
  rows: number;
}

export function encodeCell(value: unknown): Cell {
  return Buffer.isBuffer(value) ? [value.toString("latin1")] : (value as Cell);
}

export function decodeCell(cell: Cell): unknown {
  return Array.isArray(cell) ? Buffer.from(cell[0], "latin1") : cell;
}
