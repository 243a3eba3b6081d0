import { LoaderCircle } from "lucide-react";
import type { ReactNode } from "react";
import { CursorPagination } from "./cursor-pagination";

/** Under a list from `useSearch`. There is no next page until this one is full. */
export function SearchFooter({
  isSearching,
  label,
  nextCursor,
}: {
  isSearching: boolean;
  label: string;
  nextCursor: string | null;
}): ReactNode {
  return (
    <>
      {isSearching && (
        <p role="status" className="flex items-center justify-center gap-2 p-4 text-muted">
          <LoaderCircle className="size-4 motion-safe:animate-spin" />
          {label}
        </p>
      )}
      <CursorPagination nextCursor={isSearching ? null : nextCursor} />
    </>
  );
}
