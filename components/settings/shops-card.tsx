import { Plus } from "lucide-react";
import Link from "next/link";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { shopUrl } from "@/components/data/urls";
import { RoleBadge } from "@/components/team/roles";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import type { MemberShop } from "@/lib/stock/access/membership";

export function ShopsCard({ shops }: { shops: MemberShop[] }): ReactNode {
  const t = useTranslations();
  const create = (
    <ButtonLink href="/welcome" prefetch={false} size="sm">
      <Plus />
      {t("shell.newShop")}
    </ButtonLink>
  );
  return (
    <Card>
      <CardHeader title={t("settings.shops")} description={t("auth.newShopHelp")} actions={create} />
      <ul aria-label={t("settings.shops")} className="divide-y">
        {shops.map(({ id, name, demo, role }) => (
          <li key={id} className="flex items-center gap-2 px-4 py-2.5">
            <Link href={shopUrl(id)} prefetch={false} className="link wrap-anywhere mr-auto font-medium">
              {name}
            </Link>
            {demo && <Badge tone="warn">{t("shell.sandbox")}</Badge>}
            <RoleBadge role={role} />
          </li>
        ))}
      </ul>
    </Card>
  );
}
