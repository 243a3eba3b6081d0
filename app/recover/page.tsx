import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { type QueryProps, readAccount } from "@/app/_server/calls";
import { titled } from "@/app/_server/title";
import { DeadLink } from "@/components/auth/dead-link";
import { Gate } from "@/components/auth/gate";
import { RecoverForm } from "@/components/auth/recover-form";

export const generateMetadata = titled("auth.recover");

export default async function RecoverPage({ searchParams }: QueryProps): Promise<ReactNode> {
  const t = await getTranslations("auth");
  const token = String((await searchParams).token);
  const { user, email } = await readAccount("sign-in-link", { token });
  if (!email) return user ? redirect("/") : <DeadLink why="signInLink" />;
  return (
    <Gate title={t("recover")} description={t("recoverHelp", { email })}>
      <RecoverForm token={token} email={email} />
    </Gate>
  );
}
