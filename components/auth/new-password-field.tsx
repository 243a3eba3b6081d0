import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { MAX_PASSWORD_CHARACTERS, MIN_PASSWORD_CHARACTERS } from "@/lib/stock/access/membership";

export function NewPasswordField({ label }: { label: string }): ReactNode {
  const t = useTranslations("auth");
  return (
    <Field label={label} hint={t("passwordHint", { min: MIN_PASSWORD_CHARACTERS })}>
      <Input
        name="password"
        type="password"
        autoComplete="new-password"
        minLength={MIN_PASSWORD_CHARACTERS}
        maxLength={MAX_PASSWORD_CHARACTERS}
        required
      />
    </Field>
  );
}

/** Tells a password manager whose password a form sets. */
export function AccountHint({ email }: { email: string }): ReactNode {
  return <input hidden readOnly autoComplete="username" value={email} />;
}
