"use client";

import { FlaskConical } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useTransition } from "react";
import { shopUrl } from "@/components/data/urls";
import { useAccountAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { useToast } from "@/components/ui/toast";
import { useHydrated } from "@/components/ui/use-hydrated";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";

export function NewShopForm(): ReactNode {
  const t = useTranslations("auth");
  const router = useRouter();
  const create = useAccountAction("openShop");
  const openDemo = useAccountAction("openShop");
  const toast = useToast();
  const [leaving, leave] = useTransition();

  async function showDemo(): Promise<void> {
    const result = await openDemo.run({ name: t("demoName"), demo: true });
    if (result.ok) leave(() => router.push(shopUrl(result.shopId, "/inventory")));
  }

  return (
    <>
      <WriteForm
        action={create}
        input={({ name = "" }) => ({ name, demo: false })}
        onDone={({ shopId, replayed }, _sent, resent) => {
          if (replayed && !resent) toast(t("shopExisted"));
          leave(() => router.push(shopUrl(shopId)));
        }}
        submitLabel={t("createShop")}
        disabled={openDemo.pending || leaving}
      >
        <Field label={t("shopName")}>
          <Input name="name" autoComplete="organization" pattern=".*\S.*" maxLength={MAX_NAME_CHARACTERS} required />
        </Field>
      </WriteForm>
      <div className="mt-5 grid gap-3 border-t pt-5">
        <p className="text-muted">{t("demoHelp")}</p>
        <Button disabled={!useHydrated() || create.pending || openDemo.pending || leaving} onClick={showDemo}>
          <FlaskConical />
          {t("openDemo")}
        </Button>
        <RefusalNotice refusal={openDemo.refusal} />
      </div>
    </>
  );
}
