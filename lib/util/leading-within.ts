/** The items up to and with the one at which their sizes reach `most`. So there is one, however large it is. */
export function leadingWithin<Item>(items: Item[], most: number, sizeOf: (item: Item) => number): Item[] {
  let size = 0;
  const last = items.findIndex((item) => {
    size += sizeOf(item);
    return size >= most;
  });
  return last === -1 ? items : items.slice(0, last + 1);
}
