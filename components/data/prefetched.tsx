"use client";

import { type DehydratedState, HydrationBoundary, hashKey } from "@tanstack/react-query";
import { createContext, type ReactNode, use } from "react";

const Answers = createContext<DehydratedState["queries"]>([]);

/** Gives a page the reads that the server answered for it. */
export function Prefetched({ state, children }: { state: DehydratedState; children: ReactNode }): ReactNode {
  return (
    <Answers value={state.queries}>
      <HydrationBoundary state={state}>{children}</HydrationBoundary>
    </Answers>
  );
}

/** What the server drew the page with, if it made this read. */
export function usePrefetched(key: unknown[]): () => unknown {
  const answers = use(Answers);
  return () => answers.find(({ queryHash }) => queryHash === hashKey(key))?.state.data;
}
