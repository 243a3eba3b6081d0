"use client";

import { FlaskConical } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useTransition } from "react";
import { createShopAction } from "@/app/actions";
import { shopUrl } from "@/components/data/urls";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";

export function NewShopForm(): ReactNode {
  const t = useTranslations("auth");
  const router = useRouter();
  const create = useAction(createShopAction);
  const [leaving, leave] = useTransition();
  const busy = create.pending || leaving;

  async function open(name: string | undefined, demo: boolean): Promise<void> {
    const result = await create.run({ name, demo });
    if (result.ok) leave(() => router.push(shopUrl(result.shopId, demo ? "/inventory" : "")));
  }

  return (
    <Form onSubmit={({ name }) => open(name, false)}>
      <Field label={t("shopName")}>
        <Input name="name" autoComplete="organization" pattern=".*\S.*" maxLength={MAX_NAME_CHARACTERS} required />
      </Field>
      <Button type="submit" variant="primary" disabled={busy}>
        {t("createShop")}
      </Button>
      <div className="mt-1 grid gap-3 border-t pt-5">
        <p className="text-muted">{t("demoHelp")}</p>
        <Button disabled={busy} onClick={() => open(t("demoName"), true)}>
          <FlaskConical />
          {t("openDemo")}
        </Button>
      </div>
      <RefusalNotice refusal={create.refusal} />
    </Form>
  );
}
