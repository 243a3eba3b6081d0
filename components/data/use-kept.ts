import { useMemo, useSyncExternalStore } from "react";
import { useShop } from "@/components/shell/shop";

const listeners = new Set<() => void>();

function subscribe(listener: () => void): () => void {
  listeners.add(listener);
  window.addEventListener("storage", listener);
  return () => {
    listeners.delete(listener);
    window.removeEventListener("storage", listener);
  };
}

function parse<Value>(json: string | null): Value | undefined {
  return json === null ? undefined : JSON.parse(json);
}

/**
 * State that lasts as long as the tab, through other pages, a reload and an outage. Each shop has its own. In
 * `localStorage` it outlasts the tab, and other tabs share it. `current` gives what is kept now, not as last rendered.
 */
export function useKept<Value>(
  name: string,
  store: "sessionStorage" | "localStorage" = "sessionStorage",
): [value: Value | undefined, keep: (value: Value) => void, current: () => Value | undefined] {
  const key = `stockade:${useShop().id}:${name}`;
  const read = (): string | null => window[store].getItem(key);
  const json = useSyncExternalStore(subscribe, read, () => null);

  function keep(value: Value): void {
    window[store].setItem(key, JSON.stringify(value));
    for (const listener of listeners) listener();
  }

  return [useMemo(() => parse<Value>(json), [json]), keep, () => parse(read())];
}
