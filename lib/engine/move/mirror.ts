// Makes some rows of one database equal to another's. It keeps no place: what is equal already is passed over quickly.
import { escape as escapeValue, type PoolConnection } from "mysql2/promise";
import { run } from "../../db/driver/plain-mysql";
import { MEGABYTE } from "../../stock/limits";
import { beyondKey, type Cell, type Shape } from "./shape";

const ROWS_AT_ONCE = 4_000;
/** Unless one row has more. As escaped bytes they are well within `max_allowed_packet`. */
const BYTES_AT_ONCE = 2 * MEGABYTE;
const COUNTED_AT_ONCE = 200_000;

export interface Rows {
  shape: Shape;
  where: string;
  index?: string;
}

interface Summary {
  count: number;
  checksum: number;
  bytes: number;
}

export class Mirror {
  /** `onRows` hears of each piece that has been found or made equal. It throws to stop the work. */
  constructor(
    private readonly source: PoolConnection,
    private readonly target: PoolConnection,
    private readonly onRows: (count: number) => void,
  ) {}

  /** Afterwards the target has each row as the source had it at some moment since the call. */
  async align(rows: Rows): Promise<void> {
    for await (const piece of piecesOf(this.source, rows, ROWS_AT_ONCE)) await this.alignPiece(piece);
  }

  async alignPiece(rows: Rows): Promise<void> {
    const [wanted, found] = await Promise.all([summarise(this.source, rows), summarise(this.target, rows)]);
    if (isSame(wanted, found)) return this.onRows(wanted.count);

    for (const [connection, { count, bytes }] of [
      [this.source, wanted],
      [this.target, found],
    ] as const) {
      if (count <= 1 || (count <= 2 * ROWS_AT_ONCE && bytes <= BYTES_AT_ONCE)) continue;
      const size = Math.ceil(Math.min(ROWS_AT_ONCE, count / 2, (count * BYTES_AT_ONCE) / (2 * bytes)));
      for await (const piece of piecesOf(connection, rows, size)) await this.alignPiece(piece);
      return;
    }

    const { stale, kept } = found.count === 0 ? { stale: rows, kept: [] } : await this.dropStale(rows);
    const checksums = [...kept, ...(await this.copy(stale))];
    const expected = { count: checksums.length, checksum: checksums.reduce((sum, each) => sum + each, 0) };
    if (!isSame(expected, await summarise(this.target, rows))) {
      throw new Error(`The copy of some rows of ${rows.shape.name} differs from the original.`);
    }
    this.onRows(expected.count);
  }

  /** Gives the source's rows that the target now lacks, and the checksums of those that it has. */
  private async dropStale(rows: Rows): Promise<{ stale: Rows; kept: number[] }> {
    const { shape } = rows;
    const list = async (connection: PoolConnection): Promise<number[]> =>
      (await select<[number]>(connection, shape.checksum, rows)).flat();
    const [wanted, found] = await Promise.all([list(this.source), list(this.target)]);
    // Counted, since two rows may share a checksum.
    const surplus = new Map<number, number>();
    for (const each of found) surplus.set(each, (surplus.get(each) ?? 0) + 1);
    for (const each of wanted) surplus.set(each, (surplus.get(each) ?? 0) - 1);
    const differing = [...surplus.keys()].filter((each) => surplus.get(each) !== 0);
    const stale = { ...rows, where: `${rows.where} AND ${shape.checksum} IN (${differing.join() || "NULL"})` };
    await run(this.target, [`DELETE ${shape.name} ${from(stale)}`]);
    return { stale, kept: found.filter((each) => surplus.get(each) === 0) };
  }

  /** Gives the checksums that the source has for what was copied. */
  private async copy(rows: Rows): Promise<number[]> {
    const { name, columns, checksum } = rows.shape;
    const values = await select<Cell[]>(this.source, `${columns}, ${checksum}`, rows);
    const checksums = values.map((row) => row.pop() as number);
    // A stale row in another piece may still have one of their unique keys.
    if (values.length > 0) await run(this.target, [`REPLACE INTO ${name} (${columns}) VALUES ${escapeValue(values)}`]);
    return checksums;
  }
}

/** In pieces, so that no statement runs long. `between` them another connection can be kept from timing out. */
export async function countRows(
  connection: PoolConnection,
  rows: Rows,
  between?: () => Promise<unknown>,
): Promise<number> {
  let count = 0;
  for await (const piece of piecesOf(connection, rows, COUNTED_AT_ONCE)) {
    count += (await select<[number]>(connection, "COUNT(*)", piece))[0]?.[0] ?? 0;
    await between?.();
  }
  return count;
}

/** Ranges of the primary key that leave no gap, each with up to `size` of this database's rows. */
export async function* piecesOf(connection: PoolConnection, rows: Rows, size: number): AsyncGenerator<Rows> {
  const { key } = rows.shape;
  const within = (some: Rows, values: Cell[], sign: ">" | "<="): Rows => ({
    ...some,
    where: `${some.where} AND ${beyondKey(key, values, sign)}`,
  });
  for (let rest = rows; ; ) {
    const [last] = await select<Cell[]>(connection, `${key}`, rest, `ORDER BY ${key} LIMIT 1 OFFSET ${size - 1}`);
    if (!last) return yield rest;
    yield within(rest, last, "<=");
    rest = within(rows, last, ">");
  }
}

export function from({ shape, where, index = "PRIMARY" }: Rows): string {
  return `FROM ${shape.name} FORCE INDEX (${index}) WHERE ${where}`;
}

async function select<Row>(connection: PoolConnection, columns: string, rows: Rows, ending = ""): Promise<Row[]> {
  return (await run<[Row[]]>(connection, [`SELECT ${columns} ${from(rows)} ${ending}`]))[0];
}

async function summarise(connection: PoolConnection, rows: Rows): Promise<Summary> {
  const sums = `COUNT(*), SUM(${rows.shape.checksum}), SUM(${rows.shape.bytes})`;
  const [count = 0, checksum = 0, bytes = 0] = (await select<unknown[]>(connection, sums, rows)).flat().map(Number);
  return { count, checksum, bytes };
}

function isSame(one: Omit<Summary, "bytes">, other: Summary): boolean {
  return one.count === other.count && one.checksum === other.checksum;
}
