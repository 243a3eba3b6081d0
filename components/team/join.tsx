"use client";

import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState, useTransition } from "react";
import { NewAccountForm } from "@/components/auth/new-account-form";
import { SignInForm } from "@/components/auth/sign-in-form";
import { shopUrl } from "@/components/data/urls";
import { useAccountAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import { Segmented } from "@/components/ui/segmented";
import { RefusalNotice } from "@/components/wording/refusal-notice";

const WAYS = ["new", "known"] as const;

/** Signing in renders the page again, now for a user. */
export function JoinAsStranger({ token }: { token: string }): ReactNode {
  const t = useTranslations("team.join");
  const [way, setWay] = useState<(typeof WAYS)[number]>("new");
  const options = WAYS.map((value) => ({ value, label: t(value) }));
  return (
    <div className="grid gap-4">
      <Segmented label={t("how")} value={way} options={options} onChange={setWay} />
      {way === "new" ? <NewAccountForm token={token} action="signUpByInvitation" /> : <SignInForm />}
    </div>
  );
}

export function JoinAsUser({ token, already }: { token: string; already: boolean }): ReactNode {
  const t = useTranslations("team.join");
  const router = useRouter();
  const join = useAccountAction("joinShop");
  const [leaving, leave] = useTransition();

  async function accept(): Promise<void> {
    const result = await join.run({ token });
    if (result.ok) leave(() => router.replace(shopUrl(result.shopId)));
  }

  return (
    <Form onSubmit={accept}>
      {already && <Notice>{t("already")}</Notice>}
      <RefusalNotice refusal={join.refusal} />
      <Button type="submit" variant="primary" busy={join.pending || leaving}>
        {t(already ? "openShop" : "accept")}
      </Button>
    </Form>
  );
}
