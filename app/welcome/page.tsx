import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { requireUser } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { Gate } from "@/components/auth/gate";
import { NewShopForm } from "@/components/auth/new-shop-form";

export const generateMetadata = titled("auth.newShop");

export default async function WelcomePage(): Promise<ReactNode> {
  await requireUser();
  const t = await getTranslations("auth");
  return (
    <Gate title={t("newShop")} description={t("newShopHelp")}>
      <NewShopForm />
    </Gate>
  );
}
