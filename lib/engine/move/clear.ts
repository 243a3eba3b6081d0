import type { ResultSetHeader } from "mysql2/promise";
import { run } from "../../db/driver/plain-mysql";
import { BULKY_ROWS_AT_ONCE } from "../../db/placement/tables";
import { deleteNotes, type End } from "./locks";
import { countRows, from, piecesOf, type Rows } from "./mirror";
import type { Report } from "./progress";
import { ofShard, SHAPES } from "./shape";

/** Short transactions leave the disk to the database's other shards in between. */
const DELETED_AT_ONCE = 2_000;

/** Deletes what a database has of a shard that another owns. It can be cut short anywhere, and run again. */
export async function clearShard(end: End, shard: number, report: Report): Promise<void> {
  const { site, connection } = end;
  const [shops] = await run<[[number][]]>(connection, [`SELECT id FROM shops WHERE shard = ${shard}`]);
  const all = SHAPES.toReversed().map((shape): Rows => ({ shape, where: ofShard(shape, shard, shops.flat()) }));
  const progress = { shard, database: site.name, stage: "deleting" as const, rows: 0, total: 0 };
  for (const rows of all) progress.total += await countRows(connection, rows);

  for (const rows of all) {
    for await (const piece of piecesOf(connection, rows, rows.shape.isBulky ? BULKY_ROWS_AT_ONCE : DELETED_AT_ONCE)) {
      const deletion = `DELETE ${rows.shape.name} ${from(piece)}`;
      progress.rows += (await run<[ResultSetHeader]>(connection, [deletion]))[0].affectedRows;
      report(progress);
    }
  }
  await deleteNotes(end);
  await run(connection, [`UPDATE shard_owners SET has_copy = FALSE WHERE shard = ${shard}`]);
}
