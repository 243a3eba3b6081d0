"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { recoverAccountAction, signInAction } from "@/app/actions";
import { useAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { AccountHint, NewPasswordField } from "./new-password-field";

export function RecoverForm({ token, email }: { token: string; email: string }): ReactNode {
  const t = useTranslations("auth");
  const recover = useAction(recoverAccountAction, {
    // The first try may have used the link up.
    onSecondTry: async (refusal, input) =>
      refusal.code === "link_invalid" && (await signInAction({ ...(input as object), email })).ok
        ? { ok: true as const }
        : refusal,
  });
  return (
    <WriteForm action={recover} input={({ password }) => ({ token, password })} submitLabel={t("recoverSubmit")}>
      <AccountHint email={email} />
      <NewPasswordField label={t("newPassword")} />
    </WriteForm>
  );
}
