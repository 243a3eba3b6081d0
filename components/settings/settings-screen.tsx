"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { LiveCard } from "@/components/live/live-card";
import { PageHeader } from "@/components/ui/page-header";
import type { MemberShop } from "@/lib/stock/access/membership";
import { CurrencyCard } from "./currency-card";
import { DeleteShopCard } from "./delete-shop-card";
import { LocationsCard } from "./locations-card";
import { PasswordCard } from "./password-card";
import { ShopCard } from "./shop-card";
import { ShopsCard } from "./shops-card";

export function SettingsScreen({
  email,
  shops,
  deletable,
  currency,
}: {
  email: string;
  shops: MemberShop[];
  deletable: boolean;
  currency: string;
}): ReactNode {
  const t = useTranslations("settings");
  return (
    <>
      <PageHeader title={t("title")} />
      <div className="grid max-w-2xl gap-4">
        <ShopCard />
        <LocationsCard />
        <CurrencyCard currency={currency} />
        <ShopsCard shops={shops} />
        <PasswordCard email={email} />
        <LiveCard />
        {deletable && <DeleteShopCard />}
      </div>
    </>
  );
}
