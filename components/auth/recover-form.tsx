"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { writeToAccount } from "@/app/actions";
import { useAccountAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { AccountHint, NewPasswordField } from "./new-password-field";

export function RecoverForm({ token, email }: { token: string; email: string }): ReactNode {
  const t = useTranslations("auth");
  const recover = useAccountAction("signInByLink", {
    // The first try may have used the link up.
    onSecondTry: async (refusal, { password }) =>
      refusal.code === "link_invalid" && (await writeToAccount("signIn", { email, password })).ok
        ? { ok: true as const }
        : refusal,
  });
  return (
    <WriteForm action={recover} input={({ password = "" }) => ({ token, password })} submitLabel={t("recoverSubmit")}>
      <AccountHint email={email} />
      <NewPasswordField label={t("newPassword")} />
    </WriteForm>
  );
}
