import { useSearchParams } from "next/navigation";
import { type ReadParams, toSearchParams } from "./urls";

/** Filters live in the URL, so that a view can be reloaded and shared. Changing them asks the server for no page. */
export function useUrlParams(): [params: Record<string, string | undefined>, update: (changes: ReadParams) => void] {
  return [Object.fromEntries(useSearchParams()), updateUrlParams];
}

export function clearUrlParams(): void {
  window.history.replaceState(null, "", window.location.pathname);
}

function updateUrlParams(changes: ReadParams): void {
  const url = new URL(window.location.href);
  url.search = toSearchParams({ ...Object.fromEntries(url.searchParams), ...changes }).toString();
  window.history.replaceState(null, "", url);
}
