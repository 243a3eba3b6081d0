import { type RefObject, useEffect, useEffectEvent } from "react";
import { followBursts, MIN_SCAN_CHARACTERS } from "./burst";

const TAKES_TEXT = "input:not([type=checkbox],[type=radio]), textarea, [role=menu], [role=listbox]";

/**
 * A scanner types wherever the focus is. Its Enter would press the button that was last clicked, and its digits would
 * become the quantity that was last typed.
 */
export function useStrayScans(field: RefObject<HTMLInputElement | null>, onScan: (text: string) => void): void {
  const take = useEffectEvent(onScan);

  useEffect(() => {
    const burstBefore = followBursts();
    let typedBefore = "";

    function takeOutOf(quantity: HTMLInputElement, event: KeyboardEvent): void {
      const text = burstBefore(event).trim();
      if (text === "") typedBefore = quantity.value;
      const isCode = text.length >= MIN_SCAN_CHARACTERS || /\p{L}/u.test(text);
      if (!isCode || (event.key !== "Enter" && event.key !== "Tab")) return;
      event.preventDefault();
      event.stopPropagation();
      // Past React's own setter, which would keep the change from `onChange`.
      Reflect.set(HTMLInputElement.prototype, "value", typedBefore, quantity);
      quantity.dispatchEvent(new Event("input", { bubbles: true }));
      field.current?.focus();
      take(text);
    }

    function onKeyDown(event: KeyboardEvent): void {
      const { target } = event;
      if (!(target instanceof Element) || event.ctrlKey || event.metaKey || event.altKey) return;
      if (target.closest("[role=dialog]")?.contains(field.current) === false) return;
      if (target instanceof HTMLInputElement && target.type === "number") takeOutOf(target, event);
      else if (/^\S$/.test(event.key) && !target.closest(TAKES_TEXT)) field.current?.focus();
    }

    document.addEventListener("keydown", onKeyDown, true);
    return () => document.removeEventListener("keydown", onKeyDown, true);
  }, [field]);
}
