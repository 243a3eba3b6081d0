"use client";

import { QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useState } from "react";

export function QueryProvider({ children }: { children: ReactNode }): ReactNode {
  const [client] = useState(
    // "always": a browser calls itself offline without the internet, though this server may be on the same machine.
    () => new QueryClient({ defaultOptions: { queries: { retry: false, staleTime: 500, networkMode: "always" } } }),
  );
  return <QueryClientProvider client={client}>{children}</QueryClientProvider>;
}
