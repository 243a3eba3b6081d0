import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { AddProductDialog } from "@/components/inventory/dialogs/add-product-dialog";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";

export function FirstSteps(): ReactNode {
  const t = useTranslations("overview.start");
  const { href } = useShop();
  const [adding, setAdding] = useState(false);
  return (
    <Card>
      <CardHeader title={t("title")} />
      <ol className="divide-y">
        <Step number={1} name="products" least="staff">
          <Button variant="primary" onClick={() => setAdding(true)}>
            {t("add")}
          </Button>
          <ButtonLink href={href("/import")}>{t("import")}</ButtonLink>
        </Step>
        <Step number={2} name="connect" least="owner">
          <ButtonLink href={href("/connections")}>{t("woocommerce")}</ButtonLink>
          <ButtonLink href={href("/settings/keys")}>{t("key")}</ButtonLink>
        </Step>
        <Step number={3} name="team" least="owner">
          <ButtonLink href={href("/settings/team")}>{t("invite")}</ButtonLink>
        </Step>
      </ol>
      {adding && <AddProductDialog onClose={() => setAdding(false)} />}
    </Card>
  );
}

interface StepProps {
  number: number;
  name: "products" | "connect" | "team";
  least: "staff" | "owner";
  children: ReactNode;
}

function Step({ number, name, least, children }: StepProps): ReactNode {
  const t = useTranslations("overview.start");
  const allowed = useShop().can(least);
  return (
    <li className="grid grid-cols-[auto_1fr] items-center gap-x-4 gap-y-3 p-4 sm:p-5 md:grid-cols-[auto_1fr_auto]">
      <span
        aria-hidden
        className="grid size-8 place-items-center rounded-full bg-accent-soft font-semibold text-accent"
      >
        {number}
      </span>
      <div>
        <h3 className="font-semibold">{t(name)}</h3>
        <p className="text-muted">{t(`${name}Help`)}</p>
      </div>
      <div className="flex flex-wrap gap-2 max-md:col-start-2">
        {allowed ? children : <p className="text-muted">{t(least === "owner" ? "ownersOnly" : "staffOnly")}</p>}
      </div>
    </li>
  );
}
