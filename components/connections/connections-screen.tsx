"use client";

import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { PageHeader } from "@/components/ui/page-header";
import { WebhooksCard } from "./webhooks-card";
import { WooCommerceCard } from "./woocommerce-card";

export function ConnectionsScreen(): ReactNode {
  const t = useTranslations("connections");
  return (
    <>
      <PageHeader title={t("title")} description={t("description")} />
      <WooCommerceCard />
      <WebhooksCard />
    </>
  );
}
