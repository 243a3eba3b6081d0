export function sumOf<Item>(items: Item[], of: (item: Item) => number | null | undefined): number {
  return items.reduce((total, item) => total + (of(item) ?? 0), 0);
}
