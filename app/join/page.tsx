import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { type QueryProps, readAccount } from "@/app/_server/calls";
import { titled } from "@/app/_server/title";
import { DeadLink } from "@/components/auth/dead-link";
import { Gate } from "@/components/auth/gate";
import { SignedInAs } from "@/components/auth/signed-in-as";
import { shopUrl } from "@/components/data/urls";
import { JoinAsStranger, JoinAsUser } from "@/components/team/join";

export const generateMetadata = titled("team.join.pageTitle");

export default async function JoinPage({ searchParams }: QueryProps): Promise<ReactNode> {
  const t = await getTranslations("team");
  const token = String((await searchParams).token);
  const { user, invitation, isMember } = await readAccount("invitation", { token });
  if (isMember && invitation && invitation.usedBy === user?.id) redirect(shopUrl(invitation.shopId));
  if (!invitation || invitation.end) return <DeadLink why={invitation?.end ?? "unknown"} />;

  const { shopName, inviter, role } = invitation;
  return (
    <Gate
      title={t("join.title", { shop: shopName })}
      description={t("join.help", { inviter, role: t(`roles.${role}`) })}
    >
      {user ? (
        <>
          <JoinAsUser token={token} already={isMember} />
          <SignedInAs email={user.email} />
        </>
      ) : (
        <JoinAsStranger token={token} />
      )}
    </Gate>
  );
}
