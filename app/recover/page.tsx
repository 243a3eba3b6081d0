import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentUser, forPage, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { DeadLink } from "@/components/auth/dead-link";
import { Gate } from "@/components/auth/gate";
import { RecoverForm } from "@/components/auth/recover-form";
import { findSignInLink } from "@/lib/services/auth/sign-in-link";

export const generateMetadata = titled("auth.recover");

export default async function RecoverPage({ searchParams }: Pick<ShopPageProps, "searchParams">): Promise<ReactNode> {
  const t = await getTranslations("auth");
  const token = String((await searchParams).token);
  const account = await forPage((context) => findSignInLink(context, token));
  if (!account) return (await currentUser()) ? redirect("/") : <DeadLink why="signInLink" />;
  return (
    <Gate title={t("recover")} description={t("recoverHelp", { email: account.email })}>
      <RecoverForm token={token} email={account.email} />
    </Gate>
  );
}
