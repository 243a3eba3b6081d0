export function* inChunks<Item>(items: Item[], size = 1_000): Generator<Item[]> {
  for (let first = 0; first < items.length; first += size) yield items.slice(first, first + size);
}
