interface Stretch {
  /** The stock command that began it. */
  opening?: Promise<void>;
  /** Each order's or delivery's latest command since. */
  subjects: Map<string, Promise<void>>;
}

/**
 * The commands of one subject run one after another, and beside those of others. A stock command may concern any, so
 * it waits for all that came before it in its shop, and all that come after wait for it.
 */
export class CommandSequence {
  private readonly shops = new Map<string, Stretch>();

  /** `run` must not reject. */
  add(shopId: string, subject: string | undefined, run: () => Promise<void>): void {
    const before: Stretch = this.shops.get(shopId) ?? { subjects: new Map() };
    const stretch: Stretch = subject === undefined ? { subjects: new Map() } : before;
    const earlier =
      subject === undefined
        ? Promise.all([before.opening, ...before.subjects.values()])
        : Promise.resolve(before.subjects.get(subject) ?? before.opening);
    const turn: Promise<void> = earlier.then(run).then(() => {
      if (subject === undefined) stretch.opening = undefined;
      else if (stretch.subjects.get(subject) === turn) stretch.subjects.delete(subject);
      const isOver = !stretch.opening && stretch.subjects.size === 0;
      if (isOver && this.shops.get(shopId) === stretch) this.shops.delete(shopId);
    });
    if (subject === undefined) stretch.opening = turn;
    else stretch.subjects.set(subject, turn);
    this.shops.set(shopId, stretch);
  }
}
