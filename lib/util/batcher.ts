import { setImmediate as nextTurn } from "node:timers/promises";

/** Works on one batch at a time. What arrives meanwhile forms the next. */
export class Batcher<Item> {
  private waiting: Item[] = [];
  private busy = false;

  /** `work` must not reject. `batchSize` gives how many of the waiting items go next. */
  constructor(
    private readonly work: (batch: Item[]) => Promise<void>,
    private readonly batchSize: (waiting: Item[]) => number,
    private readonly isAwaited: (item: Item) => boolean,
  ) {}

  add(item: Item): void {
    this.waiting.push(item);
    if (!this.busy) void this.drain();
  }

  private async drain(): Promise<void> {
    this.busy = true;
    while (this.waiting.length > 0) {
      // Gathers the requests that have arrived together, without a timer.
      await nextTurn();
      // Or a store that answers slowly, or never, would let callers who have given up pile up here.
      this.waiting = this.waiting.filter(this.isAwaited);
      if (this.waiting.length > 0) await this.work(this.waiting.splice(0, this.batchSize(this.waiting)));
    }
    this.busy = false;
  }
}
