"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useSignOut } from "./use-sign-out";

/** For pages outside a shop, which have no account menu. */
export function SignedInAs({ email }: { email: string }): ReactNode {
  const t = useTranslations();
  const { signOut, warning } = useSignOut(() => window.location.pathname + window.location.search);
  return (
    <div className="mt-5 flex items-center justify-between gap-2 border-t pt-3 text-[13px] text-muted">
      <span className="wrap-anywhere">{t("auth.signedInAs", { email })}</span>
      <Button variant="ghost" size="sm" disabled={!useHydrated()} onClick={signOut}>
        {t("shell.signOut")}
      </Button>
      {warning}
    </div>
  );
}
