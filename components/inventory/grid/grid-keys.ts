import type { Dispatch, KeyboardEvent } from "react";
import { isComposing } from "@/components/ui/keyboard";
import type { DraftAction } from "../counting/drafts";
import { countCellKey, countCells, isOverlaid } from "./cells";

interface GridKeys {
  dispatch: Dispatch<DraftAction>;
  /** May take over Enter in the cell of `key`, and says whether it did. */
  onEnter: (key: string) => boolean;
}

/** Moves about the grid as in a spreadsheet. Left and right reach a row's links and menu, and Tab a question's answers. */
export function gridKeys({ dispatch, onEnter }: GridKeys): (event: KeyboardEvent<HTMLElement>) => void {
  return (event) => {
    const control = event.target as HTMLElement;
    if (isComposing(event) || isOverlaid(control) || event.defaultPrevented) return;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const key = countCellKey(control);
    if (key !== undefined) {
      if (event.key === "Escape") return dispatch({ type: "escape", key });
      if (event.key === "Enter" && !event.shiftKey && onEnter(key)) return;
    }
    const next = destination(control, event);
    if (!next) return;
    event.preventDefault();
    next.focus();
  };
}

function destination(control: HTMLElement, { key, shiftKey }: KeyboardEvent): HTMLElement | undefined {
  if (key === "ArrowLeft" || key === "ArrowRight")
    return shiftKey ? undefined : beside(control, key === "ArrowLeft" ? -1 : 1);
  const answer = control
    .closest("tr")
    ?.nextElementSibling?.querySelector<HTMLElement>("[data-concern] :is(button, [data-answer])");
  if (answer && key === "Tab" && !shiftKey && countCellKey(control) !== undefined) return answer;
  const advances = countCellKey(control) !== undefined && (key === "Enter" || key === "Tab");
  const up = key === "ArrowUp" || (advances && shiftKey);
  if (!up && !advances && key !== "ArrowDown") return undefined;
  const rowOf = (element: HTMLElement): number => element.closest("tr")?.rowIndex ?? 0;
  const cells = countCells();
  return up
    ? cells.findLast((cell) => rowOf(cell) < rowOf(control))
    : cells.find((cell) => rowOf(cell) > rowOf(control));
}

function beside(control: HTMLElement, step: 1 | -1): HTMLElement | undefined {
  if (control instanceof HTMLInputElement) {
    // Within text that is being edited, the arrows move the caret.
    const atEdge = step === 1 ? control.selectionEnd === control.value.length : control.selectionStart === 0;
    if (!atEdge) return undefined;
  }
  const controls = [...(control.closest("tr")?.querySelectorAll<HTMLElement>("a, button, input") ?? [])].filter(
    (each) => each.offsetParent !== null,
  );
  return controls[controls.indexOf(control) + step];
}
