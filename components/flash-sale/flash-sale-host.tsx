"use client";

import { usePathname } from "next/navigation";
import { type ReactNode, useEffect, useState } from "react";
import { lazyDialog } from "@/components/ui/lazy-dialog";
import { type FlashSaleProps, OpenFlashSale } from "./open-flash-sale";

const FlashSaleDialog = lazyDialog(async () => (await import("./flash-sale-dialog")).default);

/** Keeps the dialog outside the row that opened it, since selling out can take that row off a filtered list. */
export function FlashSaleHost({ children }: { children: ReactNode }): ReactNode {
  const [subject, setSubject] = useState<FlashSaleProps>();
  const pathname = usePathname();
  useEffect(() => setSubject(undefined), [pathname]);
  return (
    <OpenFlashSale value={setSubject}>
      {children}
      {subject && <FlashSaleDialog {...subject} onClose={() => setSubject(undefined)} />}
    </OpenFlashSale>
  );
}
