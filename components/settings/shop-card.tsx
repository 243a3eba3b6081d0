import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";

export function ShopCard(): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const router = useRouter();
  const toast = useToast();
  const rename = useShopAction("renameShop");
  const mayRename = shop.can("owner");

  async function submit(fields: Record<string, string>): Promise<void> {
    if (!(await rename.run({ name: fields.name ?? "" })).ok) return;
    toast(t("settings.renamed"));
    router.refresh();
  }

  return (
    <Card>
      <CardHeader title={t("settings.shop")} description={t("settings.shopHelp", { shopId: String(shop.id) })} />
      <CardBody>
        <Form onSubmit={submit} onChange={rename.reset}>
          <Field label={t("auth.shopName")} hint={!mayRename && t("settings.ownersOnly")}>
            <Input
              name="name"
              defaultValue={shop.name}
              disabled={!mayRename}
              autoComplete="off"
              pattern=".*\S.*"
              maxLength={MAX_NAME_CHARACTERS}
              required
            />
          </Field>
          <RefusalNotice refusal={rename.refusal} />
          {mayRename && (
            <Button type="submit" className="justify-self-start" busy={rename.pending}>
              {t("settings.rename")}
            </Button>
          )}
        </Form>
      </CardBody>
    </Card>
  );
}
