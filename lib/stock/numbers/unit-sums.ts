/** Units by SKU and location. A large shop has millions of these, so each takes one slot of an array. */
export class UnitSums {
  private readonly slots = new Map<string, number>();
  private readonly bySku = new Map<string, number[]>();

  add(key: string, location: string, units: number): void {
    if (units === 0) return;
    const slot = this.slots.get(location) ?? this.slots.size;
    const sums = this.bySku.get(key) ?? [];
    this.slots.set(location, slot);
    this.bySku.set(key, sums);
    sums[slot] = (sums[slot] ?? 0) + units;
  }

  /** Without the zeros. */
  of(key: string): Map<string, number> {
    const [sums, units] = [this.bySku.get(key), new Map<string, number>()];
    for (const [location, slot] of sums ? this.slots : []) if (sums?.[slot]) units.set(location, sums[slot]);
    return units;
  }

  /** The locations at which any SKU has more than none. */
  stocked(): Set<string> {
    const all = [...this.bySku.values()];
    return new Set(
      [...this.slots].flatMap(([location, slot]) => (all.some((sums) => (sums[slot] ?? 0) > 0) ? location : [])),
    );
  }
}
