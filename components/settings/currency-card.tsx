import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { CurrencyDialog } from "@/components/value/currency-dialog";

export function CurrencyCard({ currency }: { currency: string }): ReactNode {
  const t = useTranslations("value.currency");
  const router = useRouter();
  const [choosing, setChoosing] = useState(false);
  return (
    <Card className="*:border-0">
      <CardHeader
        title={t("label")}
        description={t("current", { currency })}
        actions={useShop().can("owner") && <Button onClick={() => setChoosing(true)}>{t("change")}</Button>}
      />
      {choosing && <CurrencyDialog currency={currency} onDone={router.refresh} onClose={() => setChoosing(false)} />}
    </Card>
  );
}
