import { useSyncExternalStore } from "react";

const neverChanges = (): (() => void) => () => {};

/** False on the server and in the browser's first pass over the server's HTML. */
export function useHydrated(): boolean {
  return useSyncExternalStore(
    neverChanges,
    () => true,
    () => false,
  );
}
