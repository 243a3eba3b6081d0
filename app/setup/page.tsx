import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentUser, forPage, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { createOwnerAction } from "@/app/actions";
import { DeadLink } from "@/components/auth/dead-link";
import { Gate } from "@/components/auth/gate";
import { NewAccountForm } from "@/components/auth/new-account-form";
import { isOwnerSetupToken } from "@/lib/services/auth/create-owner";
import { loadAuthSettings } from "@/lib/services/auth/settings";

export const generateMetadata = titled("auth.setup");

export default async function SetupPage({ searchParams }: Pick<ShopPageProps, "searchParams">): Promise<ReactNode> {
  const t = await getTranslations();
  const token = String((await searchParams).token);
  if (!(await forPage((context) => isOwnerSetupToken(context, token)))) {
    if (await currentUser()) redirect("/");
    const { ownerId } = await forPage(({ db }) => loadAuthSettings(db));
    return <DeadLink why={ownerId ? "ownerExists" : "unknown"} />;
  }
  return (
    <Gate title={t("auth.setup")} description={t("auth.setupHelp")}>
      <NewAccountForm token={token} action={createOwnerAction} />
    </Gate>
  );
}
