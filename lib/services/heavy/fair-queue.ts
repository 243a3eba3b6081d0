/** A few places, which parties take in rotation. No party has more than one, however much it asks for. */
export class FairQueue<Party> {
  private readonly inside = new Set<Party>();
  /** In the order of their next place. */
  private readonly waiting = new Map<Party, Set<() => void>>();

  constructor(private readonly places: number) {}

  /** Gives the function that leaves the place. Rejects if `signal` ends the wait. */
  enter(party: Party, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const line = this.waiting.get(party) ?? new Set();
      const admit = (): void => {
        stopWaiting();
        this.inside.add(party);
        resolve(() => this.leave(party));
      };
      const giveUp = (): void => {
        stopWaiting();
        reject(signal.reason);
      };
      const stopWaiting = (): void => {
        signal.removeEventListener("abort", giveUp);
        line.delete(admit);
        if (line.size === 0) this.waiting.delete(party);
      };
      signal.addEventListener("abort", giveUp);
      this.waiting.set(party, line.add(admit));
      this.admitNext();
    });
  }

  private leave(party: Party): void {
    this.inside.delete(party);
    const line = this.waiting.get(party);
    this.waiting.delete(party);
    if (line) this.waiting.set(party, line);
    this.admitNext();
  }

  private admitNext(): void {
    for (const [party, [admit]] of this.waiting) {
      if (this.inside.size >= this.places) return;
      if (!this.inside.has(party)) admit?.();
    }
  }
}
