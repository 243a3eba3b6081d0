import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";

export function DeleteShopCard(): ReactNode {
  const t = useTranslations("settings.delete");
  const [asking, setAsking] = useState(false);
  return (
    <Card>
      <CardHeader title={t("title")} description={t("help")} />
      <CardBody>
        <Button onClick={() => setAsking(true)}>{t("submit")}</Button>
      </CardBody>
      {asking && <DeleteDialog onClose={() => setAsking(false)} />}
    </Card>
  );
}

function DeleteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations("settings.delete");
  const remove = useShopAction("deleteEmptyShop", {
    onSecondTry: (refusal) => (refusal.code === "not_found" ? { ok: true as const } : refusal),
  });
  return (
    <Dialog title={t("question", { shop: useShop().name })} description={t("warning")} onClose={onClose}>
      <WriteForm
        action={remove}
        input={() => ({})}
        onDone={() => window.location.assign("/")}
        submitLabel={t("submit")}
        variant="danger"
        onCancel={onClose}
      />
    </Dialog>
  );
}
