import { type Dispatch, useEffect, useEffectEvent } from "react";
import { countCellKey, isOverlaid } from "./cells";
import type { DraftAction } from "./drafts";

interface PageKeys {
  dispatch: Dispatch<DraftAction>;
  save: () => void;
  focusSearch: () => void;
}

/** Undo, redo and save. Typing outside any field goes to the search box, which is where a scanner's code belongs. */
export function usePageKeys({ dispatch, save, focusSearch }: PageKeys): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    if (event.isComposing || event.altKey || isOverlaid(event.target)) return;
    const inField = event.target instanceof Element && event.target.matches("input, select, textarea");
    if (!event.ctrlKey && !event.metaKey) {
      if (!inField && /^\S$/u.test(event.key)) focusSearch();
      return;
    }
    const key = event.key.toLowerCase();
    // Other fields keep their own undo.
    const undoes = (key === "z" || key === "y") && (!inField || countCellKey(event.target) !== undefined);
    if (undoes) dispatch({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
    else if (key === "s" || key === "enter") save();
    else return;
    event.preventDefault();
  });

  useEffect(() => {
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, []);
}
