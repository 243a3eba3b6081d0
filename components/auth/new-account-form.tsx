"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { writeToAccount } from "@/app/actions";
import { useAccountAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import { NewPasswordField } from "./new-password-field";

interface NewAccountFormProps {
  /** From the one-time link that entitles this person to an account. */
  token: string;
  /** Signs them in, after which Next renders the page again: it should then send them on. */
  action: "signUpAsOwner" | "signUpByInvitation";
}

export function NewAccountForm({ token, action }: NewAccountFormProps): ReactNode {
  const t = useTranslations("auth");
  const create = useAccountAction(action, {
    // The first try may have used the link up.
    onSecondTry: async (refusal, input) =>
      refusal.code === "link_invalid" && (await writeToAccount("signIn", input)).ok ? { ok: true as const } : refusal,
  });
  const badEmail =
    create.refusal?.code === "invalid_request" && create.refusal.issues.some(({ path }) => path === "email");
  return (
    <WriteForm
      action={create}
      input={({ name = "", email = "", password = "" }) => ({ name, email, password, token })}
      explained={badEmail}
      submitLabel={t("createAccount")}
    >
      <Field label={t("name")}>
        <Input name="name" autoComplete="name" pattern=".*\S.*" maxLength={MAX_NAME_CHARACTERS} required />
      </Field>
      <Field label={t("email")} error={badEmail && t("badEmail")}>
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      <NewPasswordField label={t("password")} />
    </WriteForm>
  );
}
