import { useMemo, useSyncExternalStore } from "react";
import { useShop } from "@/components/shell/shop";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** State that lasts as long as the tab, through other pages, a reload and an outage. Each shop has its own. */
export function useKept<Value>(name: string): [value: Value | undefined, keep: (value: Value) => void] {
  const key = `stockade:${useShop().id}:${name}`;
  const json = useSyncExternalStore(
    subscribe,
    () => sessionStorage.getItem(key),
    () => null,
  );

  function keep(value: Value): void {
    sessionStorage.setItem(key, JSON.stringify(value));
    for (const listener of listeners) listener();
  }

  return [useMemo(() => (json === null ? undefined : JSON.parse(json)), [json]), keep];
}
