import { gunzipSync, gzipSync } from "node:zlib";
import type { Connection, ResultSetHeader, RowDataPacket } from "mysql2/promise";
import type { Result } from "../../stock/results";

type Client = Pick<Connection, "query">;
export type OutcomeRow = [digest: string, atMs: number, refusal: Buffer | null];

/** A refusal can list 1,000 lines, which are much alike. */
const MAX_PLAIN_BYTES = 1_000;
const GZIP_FIRST_BYTE = 0x1f;
/** Bytes go as hex, and twice this is well within `max_allowed_packet`. */
const MAX_STATEMENT_BYTES = 2_000_000;
const ROWS_PER_DELETE = 2_000;

/** Of a success, only the fact is kept. */
export function outcomeRow(digest: string, outcome: Result): OutcomeRow {
  const json = outcome.ok ? null : Buffer.from(JSON.stringify(outcome));
  return [digest, Date.now(), json && json.length > MAX_PLAIN_BYTES ? gzipSync(json) : json];
}

/** How many of the first rows go into one statement. */
export function rowsThatFit(rows: OutcomeRow[]): number {
  let bytes = 0;
  const cut = rows.findIndex(([digest, , refusal], index) => {
    bytes += digest.length + (refusal?.length ?? 0);
    return index > 0 && bytes > MAX_STATEMENT_BYTES;
  });
  return cut === -1 ? rows.length : cut;
}

/** A message's first outcome stands. */
export async function insertOutcomes(client: Client, rows: OutcomeRow[]): Promise<void> {
  await client.query(
    "INSERT INTO queue_outcomes (digest, at_ms, refusal) VALUES ? ON DUPLICATE KEY UPDATE digest = digest",
    [rows],
  );
}

export async function findOutcomes(client: Client, digests: string[]): Promise<Map<string, Result>> {
  const select = "SELECT digest, refusal FROM queue_outcomes WHERE digest IN (?)";
  const [rows] = await client.query<RowDataPacket[]>(select, [digests]);
  return new Map(rows.map(({ digest, refusal }) => [`${digest}`, outcomeOf(refusal)]));
}

function outcomeOf(refusal: Buffer | null): Result {
  if (!refusal) return { ok: true };
  return JSON.parse(`${refusal[0] === GZIP_FIRST_BYTE ? gunzipSync(refusal) : refusal}`);
}

/** Deletes a few, so that no insert waits long. Says whether there may be more. */
export async function deleteOutcomesBefore(client: Client, atMs: number): Promise<boolean> {
  const [{ affectedRows }] = await client.query<ResultSetHeader>(
    `DELETE FROM queue_outcomes WHERE at_ms < ? ORDER BY at_ms, digest LIMIT ${ROWS_PER_DELETE}`,
    [atMs],
  );
  return affectedRows === ROWS_PER_DELETE;
}
