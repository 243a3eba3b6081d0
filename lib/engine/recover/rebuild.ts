import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { format, type PoolConnection } from "mysql2/promise";
import { run } from "../../db/driver/plain-mysql";
import { insertRows } from "../../db/driver/rows";
import { skippedSeqs } from "../../db/schema/ledger";
import type { RebuildCause } from "../../stock/installation/audit";
import { DAY_MS } from "../../stock/limits";
import { type Checkpoint, startHistory } from "../commit/checkpoint";
import { FORMAT, type KeyName } from "../protocol/keys";
import { RESIDENT_MODULES } from "../records";
import type { Records } from "../records/kind";
import type { Shard } from "../shard";
import { upgradeShard } from "./upgrade";

/** Two Redis primaries would otherwise have their servers rebuild against each other without end. */
const MIN_INTERVAL_MS = 1_000;
const KEEP_RECORDS_MS = 30 * DAY_MS;
/** More than a shard can write. At this rate, cursors stay within 15 digits for a century. */
const SEQS_PER_MS = 100;
/** Or one wrong clock could use them all up. */
const MAX_SKIPPED_MS = 5 * 365 * DAY_MS;
const SIGNS_OF_AN_EDIT: RebuildCause[] = ["numbers_differ", "script_error"];

export interface RebuildRequest {
  cause: RebuildCause;
  /** A repair's writes, which go in the same transaction and before the load. */
  fix?(connection: PoolConnection, checkpoint: Checkpoint): Promise<void>;
}

/**
 * Loads what decides a new order from MySQL, and moves the locked checkpoint to the start of the new history. Orders
 * stay in MySQL until they are asked for, so the time depends on the shard's SKUs and sales alone.
 */
export async function rebuild(
  shard: Shard,
  connection: PoolConnection,
  checkpoint: Checkpoint,
  { cause, fix }: RebuildRequest,
): Promise<void> {
  const earlyMs = checkpoint.rebuiltAtMs + MIN_INTERVAL_MS - Date.now();
  if (earlyMs > 0) await sleep(Math.min(earlyMs, MIN_INTERVAL_MS));
  const startedAtMs = Date.now();
  // Comes before Redis is touched, so that a process that stalled and lost its lock fails here.
  const [shops] = await run<[[id: number, createdAtMs: number][]]>(connection, [
    `SELECT id, created_at_ms FROM shops WHERE shard = ${shard.number} ORDER BY id`,
  ]);
  const skipped = skipSeqs(checkpoint, shops[0]?.[1] ?? startedAtMs);
  const shopIds = shops.map(([id]) => id);

  await upgradeShard(shard, connection, checkpoint, shopIds);
  await fix?.(connection, checkpoint);
  // Neither notes the rows that it changes, so a move must compare them all again.
  if (fix || checkpoint.format < FORMAT) checkpoint.isLeaving = false;
  for (const shopId of shopIds) {
    const repair = { connection, checkpoint, shopId, actor: "system", atMs: Date.now() } as const;
    for (const kind of RESIDENT_MODULES) await kind.reconcile(repair, SIGNS_OF_AN_EDIT.includes(cause));
  }

  // Every entry takes a `seq` too, so this is past each position that the shard has had, also before a restore.
  checkpoint.lastSeq += 1;
  const load = new Load(shard, checkpoint.lastSeq);
  for (const shopId of shopIds) {
    for (const kind of RESIDENT_MODULES) {
      for await (const records of kind.readAll(connection, shopId)) await load.add(kind.key, records);
    }
  }
  await load.finish();

  startHistory(checkpoint, load.position, load.id);
  // A first load found nothing wrong, so it need not hold back the next rebuild.
  checkpoint.rebuiltAtMs = cause === "first_load" ? 0 : Date.now();
  const durationMs = Date.now() - startedAtMs;
  await run(connection, [
    ...insertRows(skippedSeqs, cause === "first_load" ? [] : [skipped]),
    format("REPLACE INTO rebuilds (shard, at_ms, cause, duration_ms) VALUES (?)", [
      [shard.number, startedAtMs, cause, durationMs],
    ]),
    `DELETE FROM rebuilds WHERE shard = ${shard.number} AND at_ms < ${startedAtMs - KEEP_RECORDS_MS}`,
  ]);
  shard.counters.rebuilds += 1;
  shard.log.info({ shard: shard.number, cause, durationMs }, "Loaded a shard from MySQL");
}

/**
 * Nothing tells a restored database from one that was only idle. So a rebuild skips all the numbers that could have
 * been used since the last write, and no cursor ever means two events.
 */
function skipSeqs(checkpoint: Checkpoint, firstUsedAtMs: number): typeof skippedSeqs.$inferInsert {
  const idleMs = Date.now() - Math.max(checkpoint.lastAtMs, checkpoint.rebuiltAtMs, firstUsedAtMs);
  const firstSeq = checkpoint.lastSeq + 1;
  checkpoint.lastSeq = firstSeq + Math.min(Math.max(idleMs, 0), MAX_SKIPPED_MS) * SEQS_PER_MS;
  return { shard: checkpoint.shard, firstSeq, lastSeq: checkpoint.lastSeq };
}

/** Sends chunks in order, each while MySQL is being read for the next. */
class Load {
  readonly id = randomBytes(20).toString("hex");
  private chunks = 0;
  private accepted: Promise<unknown>;

  constructor(
    private readonly shard: Shard,
    readonly position: number,
  ) {
    this.accepted = shard.script("load_begin", this.id, position).catch((error) => error);
  }

  add(key: KeyName, records: Records<unknown>): Promise<void> {
    const values: string[] = [key];
    for (const [field, record] of records) values.push(field, JSON.stringify(record));
    return this.send(values);
  }

  async finish(): Promise<void> {
    await this.send([]);
    await this.confirm();
  }

  private async send(values: string[]): Promise<void> {
    await this.confirm();
    this.chunks += 1;
    this.accepted = this.shard.script("load_chunk", this.id, this.chunks, values).catch((error) => error);
  }

  private async confirm(): Promise<void> {
    const reply = await this.accepted;
    if (reply !== 1) throw reply ?? new Error("Redis changed under a rebuild.");
  }
}
