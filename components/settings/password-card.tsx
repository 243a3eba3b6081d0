import { useTranslations } from "next-intl";
import { type ReactNode, useRef } from "react";
import { writeToAccount } from "@/app/actions";
import { AccountHint, NewPasswordField } from "@/components/auth/new-password-field";
import { useAccountAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useToast } from "@/components/ui/toast";
import { MAX_PASSWORD_CHARACTERS } from "@/lib/stock/access/membership";

export function PasswordCard({ email }: { email: string }): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const form = useRef<HTMLFormElement>(null);
  const change = useAccountAction("changePassword", {
    // If the first try went through, the new password is the current one by now.
    onSecondTry: (refusal, input) => {
      const { password } = input as { password: string };
      return refusal.code === "wrong_password"
        ? writeToAccount("changePassword", { current: password, password })
        : refusal;
    },
  });
  const wrong = change.refusal?.code === "wrong_password";

  function finish(): void {
    form.current?.reset();
    toast(t("settings.passwordChanged"));
  }

  return (
    <Card>
      <CardHeader title={t("settings.password")} description={t("settings.passwordHelp", { email })} />
      <CardBody>
        <WriteForm
          ref={form}
          action={change}
          input={({ current = "", password = "" }) => ({ current, password })}
          onDone={finish}
          explained={wrong}
          submitLabel={t("settings.changePassword")}
          variant="secondary"
        >
          <AccountHint email={email} />
          <div className="grid gap-4 sm:grid-cols-2">
            <Field label={t("settings.currentPassword")} error={wrong && t("refusals.wrong_password")}>
              <Input
                name="current"
                type="password"
                autoComplete="current-password"
                maxLength={MAX_PASSWORD_CHARACTERS}
                required
              />
            </Field>
            <NewPasswordField label={t("auth.newPassword")} />
          </div>
        </WriteForm>
      </CardBody>
    </Card>
  );
}
