import { useTranslations } from "next-intl";
import { type ReactNode, useRef } from "react";
import { changePasswordAction } from "@/app/actions";
import { AccountHint, NewPasswordField } from "@/components/auth/new-password-field";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { MAX_PASSWORD_CHARACTERS } from "@/lib/stock/membership";

export function PasswordCard({ email }: { email: string }): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const form = useRef<HTMLFormElement>(null);
  const change = useAction(changePasswordAction);
  const wrong = change.refusal?.code === "wrong_password";

  async function submit(fields: Record<string, string>): Promise<void> {
    if (!(await change.run(fields)).ok) return;
    form.current?.reset();
    toast(t("settings.passwordChanged"));
  }

  return (
    <Card>
      <CardHeader title={t("settings.password")} description={t("settings.passwordHelp", { email })} />
      <CardBody>
        <Form ref={form} onSubmit={submit}>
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
          {!wrong && <RefusalNotice refusal={change.refusal} />}
          <Button type="submit" className="justify-self-start" busy={change.pending}>
            {t("settings.changePassword")}
          </Button>
        </Form>
      </CardBody>
    </Card>
  );
}
