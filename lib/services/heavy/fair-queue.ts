/** A few places, which parties take in rotation. No party has more than its share, however much it asks for. */
export class FairQueue<Party> {
  private readonly inside = new Set<{ party: Party }>();
  /** In the order of their next place. */
  private readonly waiting = new Map<Party, Set<() => void>>();

  constructor(
    private readonly places: number,
    private readonly share = 1,
  ) {}

  /** Gives the function that leaves the place, and may be called twice. Rejects if `signal` ends the wait. */
  enter(party: Party, signal: AbortSignal): Promise<() => void> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const line = this.waiting.get(party) ?? new Set();
      const admit = (): void => {
        stopWaiting();
        const place = { party };
        this.inside.add(place);
        resolve(() => void (this.inside.delete(place) && this.rotate(party)));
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

  private rotate(party: Party): void {
    const line = this.waiting.get(party);
    this.waiting.delete(party);
    if (line) this.waiting.set(party, line);
    this.admitNext();
  }

  private admitNext(): void {
    for (const [party, [admit]] of this.waiting) {
      if (this.inside.size >= this.places) return;
      if ([...this.inside].filter((place) => place.party === party).length < this.share) admit?.();
    }
  }
}
