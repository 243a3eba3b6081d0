import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { requireUser } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { Gate } from "@/components/auth/gate";
import { NewShopForm } from "@/components/auth/new-shop-form";
import { SignedInAs } from "@/components/auth/signed-in-as";

export const generateMetadata = titled("auth.newShop");

export default async function WelcomePage(): Promise<ReactNode> {
  const user = await requireUser();
  const t = await getTranslations("auth");
  return (
    <Gate title={t("newShop")} description={t("newShopHelp")}>
      <NewShopForm />
      <SignedInAs email={user.email} />
    </Gate>
  );
}
