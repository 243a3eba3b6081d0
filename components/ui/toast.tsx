"use client";

import { CircleAlert, CircleCheck } from "lucide-react";
import { createContext, type ReactNode, use, useCallback, useEffect, useState } from "react";

const SHOWN_MS = 5_000;

type ShowToast = (text: string, tone?: "good" | "bad") => void;

const ToastContext = createContext<ShowToast>(() => {});

/** For news that needs no answer. What the seller must put right belongs beside its field, or in a `Notice`. */
export function useToast(): ShowToast {
  return use(ToastContext);
}

export function ToastProvider({ children }: { children: ReactNode }): ReactNode {
  const [toast, setToast] = useState<{ text: string; tone: "good" | "bad" } | null>(null);
  const show = useCallback<ShowToast>((text, tone = "good") => setToast({ text, tone }), []);

  useEffect(() => {
    if (!toast) return;
    const timer = setTimeout(() => setToast(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [toast]);

  return (
    <ToastContext value={show}>
      {children}
      <div aria-live="polite" className="pointer-events-none fixed inset-x-3 top-3 z-60 flex justify-center">
        {toast && (
          <p className="wrap-anywhere flex max-w-lg animate-appear items-center gap-2 rounded-lg border bg-surface px-3.5 py-2.5 font-medium shadow-float">
            {toast.tone === "good" ? (
              <CircleCheck className="size-4 shrink-0 text-good" />
            ) : (
              <CircleAlert className="size-4 shrink-0 text-bad" />
            )}
            {toast.text}
          </p>
        )}
      </div>
    </ToastContext>
  );
}
