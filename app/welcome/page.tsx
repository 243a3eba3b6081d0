import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { forPage, requireUser } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { Gate } from "@/components/auth/gate";
import { NewShopForm } from "@/components/auth/new-shop-form";
import { SignedInAs } from "@/components/auth/signed-in-as";
import { listMemberShops, mayOpenShop } from "@/lib/services/shops/membership";

export const generateMetadata = titled("auth.newShop");

export default async function WelcomePage(): Promise<ReactNode> {
  const user = await requireUser();
  const t = await getTranslations();
  const [mayOpen, shops] = await forPage((context) =>
    Promise.all([mayOpenShop(context, user), listMemberShops(context, user)]),
  );
  const signedInAs = <SignedInAs email={user.email} />;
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
