import type { KeyboardEvent } from "react";

/** Whether a key belongs to an input method. Safari ends the composition first, and marks its last key 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}
