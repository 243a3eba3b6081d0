import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { type QueryProps, readAccount } from "@/app/_server/calls";
import { pageToReturnTo } from "@/app/_server/sign-in-url";
import { titled } from "@/app/_server/title";
import { Gate } from "@/components/auth/gate";
import { SignInForm } from "@/components/auth/sign-in-form";

export const generateMetadata = titled("auth.signIn");

export default async function SignInPage({ searchParams }: QueryProps): Promise<ReactNode> {
  const t = await getTranslations("auth");
  const { user, hasOwner } = await readAccount("sign-in", {});
  if (user) redirect(pageToReturnTo((await searchParams).next));
  if (!hasOwner) return <Gate title={t("noOwner")} description={t("noOwnerHelp")} />;
  return (
    <Gate title={t("signIn")}>
      <SignInForm />
    </Gate>
  );
}
