"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { recoverAccountAction } from "@/app/actions";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Form } from "@/components/ui/form";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { AccountHint, NewPasswordField } from "./new-password-field";

export function RecoverForm({ token, email }: { token: string; email: string }): ReactNode {
  const t = useTranslations("auth");
  const recover = useAction(recoverAccountAction);
  return (
    <Form onSubmit={({ password }) => recover.run({ token, password })}>
      <AccountHint email={email} />
      <NewPasswordField label={t("newPassword")} />
      <RefusalNotice refusal={recover.refusal} />
      <Button type="submit" variant="primary" busy={recover.pending}>
        {t("recoverSubmit")}
      </Button>
    </Form>
  );
}
