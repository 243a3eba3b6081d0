import type { Connection } from "mysql2/promise";
import { connect, takeNamedLock } from "../db/driver/connect";
import { findOutcomes, insertOutcomes, type OutcomeRow, outcomeRow, rowsThatFit } from "../db/queries/queue-outcomes";
import type { Context } from "../services/context";
import { type Result, UNAVAILABLE } from "../stock/results";
import { Batcher } from "../util/batcher";

const LOCK_WAIT_SECONDS = 3;
const DEADLINE_MS = 5_000;
/** MySQL then takes the lock from a server that has vanished. Longer than a statement and a call of the engine. */
const MAX_SILENCE_SECONDS = 15;
/** Spares a steady trickle of messages a new connection for each. */
const LINGER_MS = 1_000;

interface Waiting<Item, Value> {
  item: Item;
  resolve(answer: Result<Value>): void;
}
type Found = { outcome: Result | undefined };

/**
 * A stretch in which one consumer alone decides messages. The broker hands a message on as soon as its consumer is cut
 * off, though that one may still be at work on it, and so one could refuse what the other accepts.
 *
 * The turn is a lock in MySQL. Outcomes are read and written on the lock's own connection, so never once it is lost.
 */
export class Turn {
  /** It takes no more work, and gives up the lock once what it has is done. */
  isOver = false;
  private connection: Promise<Connection> | undefined;
  private hasFailed = false;
  private working = 0;
  private lingering: NodeJS.Timeout | undefined;

  private readonly finding = new Batcher<Waiting<string, Found>>(
    async (batch) => {
      const digests = batch.map(({ item }) => item);
      const read = await this.ask((connection) => findOutcomes(connection, digests));
      for (const { item, resolve } of batch) resolve(read.ok ? { ok: true, outcome: read.value.get(item) } : read);
    },
    (waiting) => waiting.length,
    () => true,
  );

  private readonly recording = new Batcher<Waiting<OutcomeRow, object>>(
    async (batch) => {
      const rows = batch.map(({ item }) => item);
      const written = await this.ask((connection) => insertOutcomes(connection, rows));
      for (const { resolve } of batch) resolve(written);
    },
    (waiting) => rowsThatFit(waiting.map(({ item }) => item)),
    () => true,
  );

  constructor(
    private readonly context: Pick<Context, "databaseUrl">,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** The turn does not end before `work` has. */
  async during<Value>(work: () => Promise<Value>): Promise<Value> {
    this.working += 1;
    clearTimeout(this.lingering);
    try {
      return await work();
    } finally {
      this.working -= 1;
      if (this.isOver) this.end();
      else if (this.working === 0) this.lingering = setTimeout(() => this.end(), LINGER_MS);
    }
  }

  find(digest: string): Promise<Result<Found>> {
    return new Promise((resolve) => this.finding.add({ item: digest, resolve }));
  }

  record(digest: string, outcome: Result): Promise<Result> {
    return new Promise((resolve) => this.recording.add({ item: outcomeRow(digest, outcome), resolve }));
  }

  end(): void {
    this.isOver = true;
    if (this.working > 0) return;
    clearTimeout(this.lingering);
    this.connection?.then((open) => (this.hasFailed ? open.destroy() : open.end())).catch(() => {});
    this.connection = undefined;
  }

  private async ask<Value>(query: (connection: Connection) => Promise<Value>): Promise<Result<{ value: Value }>> {
    if (this.hasFailed) return UNAVAILABLE;
    const askedMs = performance.now();
    let timer: NodeJS.Timeout | undefined;
    const deadline = new Promise<undefined>((resolve) => {
      timer = setTimeout(() => resolve(undefined), DEADLINE_MS);
    });
    try {
      this.connection ??= this.takeLock();
      const answer = await Promise.race([this.connection.then(query).then((value) => ({ value })), deadline]);
      // A process that was frozen may find an answer waiting, from a lock that it has lost since.
      if (!answer || performance.now() - askedMs > DEADLINE_MS) throw new Error("MySQL did not answer in time.");
      return { ok: true, ...answer };
    } catch (error) {
      this.hasFailed = true;
      this.isOver = true;
      this.onFailure(error);
      return UNAVAILABLE;
    } finally {
      clearTimeout(timer);
    }
  }

  private async takeLock(): Promise<Connection> {
    const connection = await connect(this.context.databaseUrl, { connectTimeout: 3_000, trace: false });
    try {
      await connection.query(`SET SESSION wait_timeout = ${MAX_SILENCE_SECONDS}`);
      if (await takeNamedLock(connection, "queue", LOCK_WAIT_SECONDS)) return connection;
      throw new Error("Another consumer is still at work.");
    } catch (error) {
      connection.destroy();
      throw error;
    }
  }
}
