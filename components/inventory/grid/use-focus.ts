import { type ComponentProps, type RefObject, useEffect, useRef, useState } from "react";
import { countCell, countCellKey } from "./cells";

export interface Focus {
  inCell: boolean;
  searchRef: RefObject<HTMLInputElement | null>;
  /** The field of a count that is typed before its scan's SKU is known. */
  earlyRef: RefObject<HTMLInputElement | null>;
  gridEvents: Pick<ComponentProps<"tbody">, "onFocus" | "onBlur">;
  /** Waits for the cell's row to load. */
  toCell: (key: string | undefined) => void;
  toSearch: () => void;
  /** For work that may take the focused control off the page. A keyboard then goes on from the last count. */
  keepThrough: (work: () => Promise<unknown>) => Promise<void>;
}

export function useFocus(): Focus {
  const [inCell, setInCell] = useState(false);
  const [wantedKey, toCell] = useState<string>();
  const [checking, setChecking] = useState(false);
  const lastKey = useRef<string>(undefined);
  const searchRef = useRef<HTMLInputElement>(null);
  const earlyRef = useRef<HTMLInputElement>(null);

  function toSearch(): void {
    searchRef.current?.focus();
    searchRef.current?.select();
  }

  // After every render, since the cell may not be there until its row has loaded.
  useEffect(() => {
    const cell = countCell(wantedKey);
    if (!cell) return;
    // A count that has been begun there must not be cut in two.
    if (!earlyRef.current?.value) cell.focus();
    toCell(undefined);
  });

  useEffect(() => {
    if (!checking) return;
    setChecking(false);
    if (document.activeElement === document.body) (countCell(lastKey.current) ?? searchRef.current)?.focus();
  }, [checking]);

  return {
    inCell,
    searchRef,
    earlyRef,
    gridEvents: {
      onFocus(event) {
        const key = countCellKey(event.target);
        setInCell(event.target.matches("[data-count], [data-detail]"));
        lastKey.current = key ?? lastKey.current;
      },
      onBlur: () => setInCell(false),
    },
    toCell,
    toSearch,
    async keepThrough(work) {
      // After a tap, focusing a field would only bring up a phone's keyboard.
      const byKeyboard = document.activeElement?.matches(":focus-visible") ?? false;
      await work();
      setChecking(byKeyboard);
    },
  };
}
