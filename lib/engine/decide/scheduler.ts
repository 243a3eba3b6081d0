/** As many as the engine has connections to flush on. */
const MAX_TURNS = 16;
/** So that shards which wait for a rebuild or a store hold up the others only briefly. */
const MAX_TURN_MS = 100;

export interface Admitter {
  /** Starts on all the calls that it has kept back. */
  admit(): void;
}

/**
 * Lets only so many shards of a database work at once. The calls of the others gather meanwhile, and then share one script call and
 * one flush. Without this, a rush over many shops spends most of its time on batches of one or two.
 */
export class Scheduler {
  /** Those of all its shards that have not been answered. */
  calls = 0;
  private readonly running = new Map<Admitter, NodeJS.Timeout>();
  private readonly waiting = new Set<Admitter>();

  /** Has the admitter admit its calls: at once where there is room, or else when its turn comes. */
  ask(admitter: Admitter): void {
    const isContested = this.running.size >= MAX_TURNS && this.waiting.size > 0;
    if (this.running.has(admitter) && !isContested) {
      this.waiting.delete(admitter);
      admitter.admit();
    } else {
      this.waiting.add(admitter);
      this.startNext();
    }
  }

  end(admitter: Admitter): void {
    clearTimeout(this.running.get(admitter));
    this.running.delete(admitter);
    this.startNext();
  }

  private startNext(): void {
    for (const admitter of this.waiting) {
      if (this.running.size >= MAX_TURNS) return;
      if (this.running.has(admitter)) continue;
      this.waiting.delete(admitter);
      this.running.set(
        admitter,
        setTimeout(() => this.end(admitter), MAX_TURN_MS),
      );
      admitter.admit();
    }
  }
}
