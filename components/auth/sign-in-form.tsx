"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useAccountAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { RefusalNotice } from "@/components/wording/refusal-notice";

export function SignInForm(): ReactNode {
  const t = useTranslations("auth");
  const signIn = useAccountAction("signIn");
  return (
    <Form onSubmit={({ email = "", password = "" }) => signIn.run({ email, password })} onChange={signIn.reset}>
      <Field label={t("email")}>
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      <Field label={t("password")}>
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
      <RefusalNotice refusal={signIn.refusal} />
      <Button type="submit" variant="primary" busy={signIn.pending}>
        {t("signIn")}
      </Button>
      <details className="text-[13px] text-muted">
        <summary className="cursor-pointer">{t("forgot")}</summary>
        <p className="mt-1">{t.rich("forgotHelp", { code: (text) => <code className="font-mono">{text}</code> })}</p>
      </details>
    </Form>
  );
}
