import { hash } from "node:crypto";

/** The same choices for the same seed. */
export class Random {
  private draws = 0;

  constructor(private readonly seed: string) {}

  /** Both ends included. */
  between(min: number, max: number): number {
    return min + (hash("sha256", `${this.seed} ${this.draws++}`, "buffer").readUInt32BE() % (max - min + 1));
  }

  percent(chance: number): boolean {
    return this.between(1, 100) <= chance;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  shuffled<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }
}

let lastId = 0;
export const newId = (prefix: string): string => `${prefix}-${++lastId}`;
