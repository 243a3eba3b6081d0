import { type ReactNode, useState } from "react";
import { Pagination } from "@/components/ui/pagination";
import { useUrlParams } from "./use-url-params";

/** Pages by the URL's `cursor`. Cursors lead only onward, so from a page that was opened by link, Previous is the first. */
export function CursorPagination({ nextCursor }: { nextCursor: string | null }): ReactNode {
  const [{ cursor }, update] = useUrlParams();
  const [cameFrom] = useState(() => new Map<string, string | undefined>());
  if (!cursor && !nextCursor) return null;

  function open(page: string | undefined): void {
    update({ cursor: page });
    window.scrollTo({ top: 0 });
  }

  function openNext(next: string): void {
    cameFrom.set(next, cursor);
    open(next);
  }

  return (
    <Pagination
      onPrevious={cursor ? () => open(cameFrom.get(cursor)) : undefined}
      // The two are equal while the next page loads.
      onNext={nextCursor && nextCursor !== cursor ? () => openNext(nextCursor) : undefined}
    />
  );
}
