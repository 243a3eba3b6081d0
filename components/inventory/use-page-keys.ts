import { type Dispatch, useEffect, useEffectEvent } from "react";
import type { DraftAction } from "./counting/drafts";
import { countCellKey, isOverlaid } from "./grid/cells";

interface PageKeys {
  dispatch: Dispatch<DraftAction>;
  save: () => void;
}

/** Undo, redo and save. */
export function usePageKeys({ dispatch, save }: PageKeys): void {
  const onKeyDown = useEffectEvent((event: KeyboardEvent): void => {
    if (event.isComposing || event.altKey || !(event.ctrlKey || event.metaKey) || isOverlaid(event.target)) return;
    const inField = event.target instanceof Element && event.target.matches("input, select, textarea");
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
