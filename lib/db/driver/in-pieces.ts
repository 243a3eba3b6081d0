import type { ResultSetHeader } from "mysql2";

/** Repeats a statement with a `LIMIT` until it finds fewer rows. Group replication refuses a large transaction. */
export async function inPieces(
  rows: number,
  statement: (limit: number) => Promise<[ResultSetHeader, unknown]>,
): Promise<void> {
  while ((await statement(rows))[0].affectedRows === rows);
}
