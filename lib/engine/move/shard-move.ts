import { setTimeout as sleep } from "node:timers/promises";
import { format } from "mysql2/promise";
import { run } from "../../db/driver/plain-mysql";
import { selection } from "../../db/driver/rows";
import { checkpoints, type moveChanges } from "../../db/schema/shards";
import { inChunks } from "../../util/in-chunks";
import { BEGIN, MOVED_TOKEN } from "../commit/checkpoint";
import { type End, LIMIT_SILENCE } from "./locks";
import { countRows, Mirror, type Rows } from "./mirror";
import type { MoveProgress, Report } from "./progress";
import { amongRows, ofShard, SHAPES, type Shape } from "./shape";

/** A round of catching up within either leaves little for the hand-over. Between distant databases none is quick. */
const [CAUGHT_UP_MS, CAUGHT_UP_ROWS] = [200, 2_000];
/** While edits wait. If trade outruns them, the edits are let go again. */
const LAST_ROUNDS = 3;
const [NOTES_AT_ONCE, NOTED_ROWS_AT_ONCE] = [100, 500];
const CHECKPOINT = selection(checkpoints);

type Checkpoint = typeof checkpoints.$inferSelect;

const isLong = ({ isAppended, notedBy }: Shape): boolean => Boolean(isAppended || notedBy);
const OUTSIDE_ENGINE = SHAPES.filter(({ isOutsideEngine }) => isOutsideEngine);
const COMPARED_LAST = SHAPES.filter((shape) => !shape.isOutsideEngine && !isLong(shape));

export interface ShardMoveOptions {
  shard: number;
  source: End;
  target: End;
  /** By `performance.now()`: until then some server may read the source without asking whether it is the owner. */
  noticeEndsMs: number;
  /** Called under the lock, so that no server goes on answering from the old keys. */
  dropKeys(): Promise<unknown>;
  report: Report;
}

/** Takes one shard as far as the source giving it up. docs/databases.md has the steps and their reasons. */
export class ShardMove {
  /** As counted before the copy. */
  rowCount = 0;
  /** Whether Redis has ever been loaded with it. */
  isInUse = false;
  private readonly mirror: Mirror;
  private readonly shopIds = new Set<number>();
  /** The target has all that flushes wrote up to here. */
  private seq = 0;
  private progress: MoveProgress;

  constructor(private readonly options: ShardMoveOptions) {
    const { shard, source, target, report } = options;
    this.progress = { shard, database: source.site.name, stage: "copying", rows: 0 };
    this.mirror = new Mirror(source.connection, target.connection, (count) => {
      this.progress.rows += count;
      report(this.progress);
    });
  }

  /** Gives the moment, by `performance.now()`, from which orders have been waiting. */
  async run(): Promise<number> {
    for (;;) {
      await this.copy();
      while ((await this.readCheckpoint()).isLeaving) {
        await sleep(Math.max(this.options.noticeEndsMs - performance.now(), 0));
        if (!(await this.catchUp())) continue;
        const stoppedMs = await this.tryHandOver();
        if (stoppedMs !== undefined) return stoppedMs;
        await this.atSource("ROLLBACK", LIMIT_SILENCE);
      }
    }
  }

  /** Everything, twice. The second time it finds the rows equal, but for those that have changed since. */
  private async copy(): Promise<void> {
    const { shard, source, target } = this.options;
    // A shard that has never had a shop has no checkpoint yet. A database that has yet to claim one must not get any.
    const isOwner = format("shard = ? AND database_name = ?", [shard, source.site.name]);
    await this.atSource(`INSERT INTO checkpoints (shard, is_leaving) SELECT shard, TRUE FROM shard_owners WHERE ${isOwner}
      ON DUPLICATE KEY UPDATE is_leaving = TRUE`);
    await run(target.connection, [`UPDATE shard_owners SET has_copy = TRUE WHERE shard = ${shard}`]);
    await this.findShops(target);
    const keepTarget = (): Promise<unknown> => run(target.connection, ["DO 0"]);
    for (const stage of ["copying", "comparing"] as const) {
      this.seq = (await this.readCheckpoint()).lastSeq;
      await this.findShops(source);
      const all = SHAPES.map((shape) => this.rowsOf(shape, shape.isAppended && `seq <= ${this.seq}`));
      this.rowCount = 0;
      for (const rows of all) this.rowCount += await countRows(source.connection, rows, keepTarget);
      this.progress = { ...this.progress, stage, rows: 0, total: this.rowCount };
      for (const rows of all) await this.mirror.align(rows);
    }
    this.progress = { ...this.progress, stage: "catching up", rows: 0, total: undefined };
  }

  /** One round. Says whether it was short. */
  private async catchUp(): Promise<boolean> {
    const [startedMs, rowsBefore] = [performance.now(), this.progress.rows];
    const { lastSeq } = await this.readCheckpoint();
    await this.alignNew(lastSeq, `seq > ${this.seq} AND seq <= ${lastSeq}`);
    return performance.now() - startedMs < CAUGHT_UP_MS || this.progress.rows - rowsBefore < CAUGHT_UP_ROWS;
  }

  /** Undefined, with the transaction still open, where it is too early after all. */
  private async tryHandOver(): Promise<number | undefined> {
    const { shard, source, target, dropKeys } = this.options;
    const ofThisShard = `WHERE shard = ${shard}`;
    await this.alignAll(COMPARED_LAST);

    // From here on edits wait, and orders still go on.
    const [owner] = await this.selectAtSource<[Buffer, number]>(
      `SELECT database_name, epoch FROM shard_owners ${ofThisShard} FOR UPDATE`,
      BEGIN,
    );
    if (!owner || `${owner[0]}` !== source.site.name) throw new Error(`Shard ${shard} has gone to another database.`);
    await this.findShops(source);
    await this.alignAll(OUTSIDE_ENGINE);
    for (let round = 1; !(await this.catchUp()); round += 1) if (round === LAST_ROUNDS) return undefined;

    const stoppedMs = performance.now();
    const last = await this.readCheckpoint("FOR UPDATE");
    if (!last.isLeaving) return undefined;
    await this.alignNew(last.lastSeq, `seq > ${this.seq}`);
    await this.alignAll(COMPARED_LAST);

    this.isInUse = last.token !== "";
    const epoch = owner[1] + 1;
    const checkpoint = { ...last, isLeaving: false, token: last.token && MOVED_TOKEN };
    await run(target.connection, [
      format(`UPDATE shard_owners SET arrival = ? ${ofThisShard}`, [JSON.stringify({ epoch, checkpoint })]),
    ]);
    await dropKeys();
    await this.atSource(
      format(`UPDATE shard_owners SET database_name = ?, epoch = ?, moving_to = NULL, has_copy = TRUE ${ofThisShard}`, [
        target.site.name,
        epoch,
      ]),
      `DELETE FROM checkpoints ${ofThisShard}`,
      "COMMIT",
      LIMIT_SILENCE,
    );
    return stoppedMs;
  }

  /** What flushes have added or noted since the last time. */
  private async alignNew(lastSeq: number, seqs: string): Promise<void> {
    const { shard, source } = this.options;
    if (await this.findShops(source)) await this.alignAll(SHAPES.slice(0, 1));
    for (const shape of SHAPES) if (shape.isAppended) await this.mirror.align(this.rowsOf(shape, seqs));
    for (let afterSeq = this.seq; afterSeq < lastSeq; ) {
      const notes = await this.selectAtSource<[seq: number, rows: string]>(
        `SELECT seq, changed_rows FROM move_changes
          WHERE shard = ${shard} AND seq > ${afterSeq} AND seq <= ${lastSeq} ORDER BY seq LIMIT ${NOTES_AT_ONCE}`,
      );
      await this.alignNoted(notes.map(([, rows]) => JSON.parse(rows)));
      afterSeq = notes[NOTES_AT_ONCE - 1]?.[0] ?? lastSeq;
    }
    this.seq = lastSeq;
  }

  private async alignNoted(notes: (typeof moveChanges.$inferSelect.rows)[]): Promise<void> {
    for (const shape of SHAPES) {
      for (const rows of inChunks(
        notes.flatMap((note) => note[shape.name] ?? []),
        NOTED_ROWS_AT_ONCE,
      )) {
        await this.mirror.alignPiece({ shape, where: amongRows(shape.notedBy ?? [], rows), index: shape.notedIndex });
      }
    }
  }

  private async alignAll(shapes: Shape[]): Promise<void> {
    for (const shape of shapes) await this.mirror.align(this.rowsOf(shape));
  }

  private rowsOf(shape: Shape, also?: string): Rows {
    return { shape, where: `${ofShard(shape, this.options.shard, this.shopIds)} AND ${also ?? "TRUE"}` };
  }

  /** Says whether any is new. One that has been deleted stays among them, so that its copy goes too. */
  private async findShops({ connection }: End): Promise<boolean> {
    const before = this.shopIds.size;
    const [rows] = await run<[[number][]]>(connection, [`SELECT id FROM shops WHERE shard = ${this.options.shard}`]);
    for (const [id] of rows) this.shopIds.add(id);
    return this.shopIds.size > before;
  }

  private async readCheckpoint(lock = ""): Promise<Checkpoint> {
    const { shard } = this.options;
    const [row] = await this.selectAtSource<unknown[]>(
      `SELECT ${CHECKPOINT.sql} FROM checkpoints WHERE shard = ${shard} ${lock}`,
    );
    if (!row) throw new Error(`Shard ${shard} has gone to another database.`);
    return CHECKPOINT.parse(row);
  }

  private async selectAtSource<Row>(select: string, before: string[] = []): Promise<Row[]> {
    return (await this.atSource(...before, select)).at(-1) as Row[];
  }

  private atSource(...statements: string[]): Promise<unknown[]> {
    return run(this.options.source.connection, statements);
  }
}
