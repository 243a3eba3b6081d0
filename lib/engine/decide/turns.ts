/** As many as the engine has connections to flush on. */
const MAX_TURNS = 16;
/** So that shards which wait for a rebuild or a store hold up the others only briefly. */
const MAX_TURN_MS = 100;

export interface Taker {
  /** Starts on all the calls that it has kept back. */
  admit(): void;
}

/**
 * Lets only so many shards work at once. The calls of the others gather meanwhile, and then share one script call and
 * one flush. Without this, a rush over many shops spends most of its time on batches of one or two.
 */
export class Turns {
  private readonly running = new Map<Taker, NodeJS.Timeout>();
  private readonly waiting = new Set<Taker>();

  /** Has the taker admit its calls: at once where there is room, or else when its turn comes. */
  ask(taker: Taker): void {
    const isContested = this.running.size >= MAX_TURNS && this.waiting.size > 0;
    if (this.running.has(taker) && !isContested) {
      this.waiting.delete(taker);
      taker.admit();
    } else {
      this.waiting.add(taker);
      this.startNext();
    }
  }

  end(taker: Taker): void {
    clearTimeout(this.running.get(taker));
    this.running.delete(taker);
    this.startNext();
  }

  private startNext(): void {
    for (const taker of this.waiting) {
      if (this.running.size >= MAX_TURNS) return;
      if (this.running.has(taker)) continue;
      this.waiting.delete(taker);
      this.running.set(
        taker,
        setTimeout(() => this.end(taker), MAX_TURN_MS),
      );
      taker.admit();
    }
  }
}
