import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { readAccount } from "@/app/_server/calls";
import { titled } from "@/app/_server/title";
import { Gate } from "@/components/auth/gate";
import { NewShopForm } from "@/components/auth/new-shop-form";
import { SignedInAs } from "@/components/auth/signed-in-as";

export const generateMetadata = titled("auth.newShop");

export default async function WelcomePage(): Promise<ReactNode> {
  const { email, mayOpen, shops } = await readAccount("own-shops", {});
  const t = await getTranslations();
  const signedInAs = <SignedInAs email={email} />;
  if (!mayOpen)
    return (
      <Gate title={t("auth.noShop")} description={t("auth.noShopHelp")}>
        {signedInAs}
      </Gate>
    );
  return (
    <Gate
      title={t("auth.newShop")}
      description={t("auth.newShopHelp")}
      back={shops.length > 0 ? { href: "/", label: t("shell.home") } : undefined}
    >
      <NewShopForm />
      {signedInAs}
    </Gate>
  );
}
