"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import type { AccountRefusal } from "@/lib/stock/membership";
import type { Result } from "@/lib/stock/results";
import { NewPasswordField } from "./new-password-field";

interface NewAccountFormProps {
  /** From the one-time link that entitles this person to an account. */
  token: string;
  /** Signs them in, after which Next renders the page again: it should then send them on. */
  action: (input: unknown) => Promise<Result | AccountRefusal>;
}

export function NewAccountForm({ token, action }: NewAccountFormProps): ReactNode {
  const t = useTranslations("auth");
  const create = useAction(action);
  const badEmail =
    create.refusal?.code === "invalid_request" && create.refusal.issues.some(({ path }) => path === "email");
  return (
    <Form onSubmit={(fields) => create.run({ ...fields, token })}>
      <Field label={t("name")}>
        <Input name="name" autoComplete="name" pattern=".*\S.*" maxLength={MAX_NAME_CHARACTERS} required />
      </Field>
      <Field label={t("email")} error={badEmail && t("badEmail")}>
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      <NewPasswordField label={t("password")} />
      {!badEmail && <RefusalNotice refusal={create.refusal} />}
      <Button type="submit" variant="primary" busy={create.pending}>
        {t("createAccount")}
      </Button>
    </Form>
  );
}
