// Finding the grid's cells in the page. A count cell carries its `cellKey` in `data-count`.

export function countCellKey(target: EventTarget | null): string | undefined {
  return target instanceof HTMLElement ? target.dataset.count : undefined;
}

export function countCells(): HTMLInputElement[] {
  return [...document.querySelectorAll<HTMLInputElement>("[data-count]")];
}

export function countCell(key: string | undefined): HTMLInputElement | undefined {
  return key === undefined ? undefined : countCells().find((cell) => countCellKey(cell) === key);
}

/** Keys and pastes in a dialog or a menu are not meant for the grid behind it. */
export function isOverlaid(target: EventTarget | null): boolean {
  return target instanceof Element && target.closest("[role=dialog], [role=menu]") !== null;
}
