"use client";

import { usePathname } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ComponentType, createContext, type ReactNode, useCallback, useEffect, useState } from "react";
import { useToast } from "@/components/ui/toast";
import type { FlashSaleProps } from "./flash-sale-dialog";

export const OpenFlashSale = createContext<(subject: FlashSaleProps) => void>(() => {});

interface Open {
  Dialog: ComponentType<FlashSaleProps & { onClose(): void }>;
  subject: FlashSaleProps;
}

/** Keeps the dialog outside the row that opened it, since selling out can take that row off a filtered list. */
export function FlashSaleHost({ children }: { children: ReactNode }): ReactNode {
  const t = useTranslations("common");
  const toast = useToast();
  const [open, setOpen] = useState<Open>();
  const pathname = usePathname();
  useEffect(() => setOpen(undefined), [pathname]);
  // Not `dynamic()`: offline, its failure would replace the page, and with it any unsaved counts.
  const show = useCallback(
    (subject: FlashSaleProps): void =>
      void import("./flash-sale-dialog").then(
        ({ default: Dialog }) => setOpen({ Dialog, subject }),
        () => toast(t("loadFailed"), "bad"),
      ),
    [t, toast],
  );
  return (
    <OpenFlashSale value={show}>
      {children}
      {open && <open.Dialog {...open.subject} onClose={() => setOpen(undefined)} />}
    </OpenFlashSale>
  );
}
