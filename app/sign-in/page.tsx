import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentUser, forPage, type ShopPageProps } from "@/app/_door/seller";
import { pageToReturnTo } from "@/app/_door/sign-in-url";
import { titled } from "@/app/_door/title";
import { Gate } from "@/components/auth/gate";
import { SignInForm } from "@/components/auth/sign-in-form";
import { loadAuthSettings } from "@/lib/services/auth/settings";

export const generateMetadata = titled("auth.signIn");

export default async function SignInPage({ searchParams }: Pick<ShopPageProps, "searchParams">): Promise<ReactNode> {
  const t = await getTranslations("auth");
  if (await currentUser()) redirect(pageToReturnTo((await searchParams).next));
  const { ownerId } = await forPage(({ db }) => loadAuthSettings(db));
  if (!ownerId) return <Gate title={t("noOwner")} description={t("noOwnerHelp")} />;
  return (
    <Gate title={t("signIn")}>
      <SignInForm />
    </Gate>
  );
}
