import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { type QueryProps, readAccount } from "@/app/_server/calls";
import { titled } from "@/app/_server/title";
import { DeadLink } from "@/components/auth/dead-link";
import { Gate } from "@/components/auth/gate";
import { NewAccountForm } from "@/components/auth/new-account-form";

export const generateMetadata = titled("auth.setup");

export default async function SetupPage({ searchParams }: QueryProps): Promise<ReactNode> {
  const t = await getTranslations();
  const token = String((await searchParams).token);
  if (!(await readAccount("setup-link", { token })).isOpen) {
    const { user, hasOwner } = await readAccount("sign-in", {});
    return user ? redirect("/") : <DeadLink why={hasOwner ? "ownerExists" : "unknown"} />;
  }
  return (
    <Gate title={t("auth.setup")} description={t("auth.setupHelp")}>
      <NewAccountForm token={token} action="signUpAsOwner" />
    </Gate>
  );
}
