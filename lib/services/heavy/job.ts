import type { EngineCounters } from "../../engine/types";
import type { FairQueue } from "./fair-queue";

/** What a job keeps between its slices, and of which there is only so much. */
export const ROOMS = {
  /** One of the engine's connections, with a snapshot on it. */
  audit: 4,
  /** One of the pages' connections, likewise. */
  valuation: 2,
  /** The bytes and rows of a file of over a megabyte, which take some hundreds of megabytes. */
  largeFileRows: 1,
  smallFileRows: 2,
};
export type Room = keyof typeof ROOMS;

/** A longer slice was spent waiting for a store, which took nothing from orders. */
const MAX_REST_MS = 100;

export interface Queues {
  rooms: Record<Room, FairQueue<string>>;
  /** How many of the lanes have work, of any shop. */
  lanesInUse(): number;
  counters: Readonly<Pick<EngineCounters, "orders">>;
}

/** One piece of heavy work. Whatever it waits for rejects with an `AbortError` once it has been stopped. */
export class Job {
  readonly stopping = new AbortController();
  /** Of a file whose parts get the turns. Its source takes none of its own. */
  isStreaming = false;
  private turn: { leave(): void; sinceMs: number; orders: number } | undefined;

  constructor(
    private readonly queues: Queues,
    private readonly turns: FairQueue<string>,
    private readonly party: string,
  ) {}

  async inTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    if (this.turn || this.isStreaming) return work();
    return this.inOwnTurn(work);
  }

  async inOwnTurn<Value>(work: () => Promise<Value>): Promise<Value> {
    await this.takeTurn();
    try {
      return await work();
    } finally {
      this.endTurn();
    }
  }

  async inRoom<Value>(room: Room, work: () => Promise<Value>): Promise<Value> {
    // Whoever is in the room may need the turn in order to finish.
    const hadTurn = this.endTurn();
    const leave = await this.queues.rooms[room].enter(this.party, this.stopping.signal);
    try {
      if (hadTurn) await this.takeTurn();
      return await work();
    } finally {
      leave();
    }
  }

  /** Ends a slice, and resolves when it is time for the next. */
  readonly pause = async (): Promise<void> => {
    if (!this.isStreaming && this.endTurn()) await this.takeTurn();
    this.stopping.signal.throwIfAborted();
  };

  end(): void {
    this.stopping.abort();
    this.endTurn();
  }

  private async takeTurn(): Promise<void> {
    const leave = await this.turns.enter(this.party, this.stopping.signal);
    if (this.stopping.signal.aborted) leave();
    this.stopping.signal.throwIfAborted();
    this.turn = { leave, sinceMs: performance.now(), orders: this.queues.counters.orders };
  }

  /**
   * If orders came during the slice, its place stays empty for as long again, once for each lane in use, so that
   * together they leave orders half the time. Says whether there was one.
   */
  private endTurn(): boolean {
    if (!this.turn) return false;
    const { leave, sinceMs, orders } = this.turn;
    this.turn = undefined;
    if (orders === this.queues.counters.orders) setImmediate(leave);
    else setTimeout(leave, this.queues.lanesInUse() * Math.min(performance.now() - sinceMs, MAX_REST_MS));
    return true;
  }
}
