import { redirect } from "next/navigation";
import { getTranslations } from "next-intl/server";
import type { ReactNode } from "react";
import { currentUser, forPage, type ShopPageProps } from "@/app/_door/seller";
import { titled } from "@/app/_door/title";
import { DeadLink } from "@/components/auth/dead-link";
import { Gate } from "@/components/auth/gate";
import { SignedInAs } from "@/components/auth/signed-in-as";
import { shopUrl } from "@/components/data/urls";
import { JoinAsStranger, JoinAsUser } from "@/components/team/join";
import { findSeller } from "@/lib/services/shops/membership";
import { findInvitation } from "@/lib/services/team/join";

export const generateMetadata = titled("team.join.pageTitle");

export default async function JoinPage({ searchParams }: Pick<ShopPageProps, "searchParams">): Promise<ReactNode> {
  const t = await getTranslations("team");
  const token = String((await searchParams).token);
  const user = await currentUser();
  const invitation = await forPage((context) => findInvitation(context, token));
  const member = user && invitation && (await forPage((context) => findSeller(context, user, invitation.shopId)));
  if (member && invitation.usedBy === user.id) redirect(shopUrl(invitation.shopId));
  if (!invitation || invitation.end) return <DeadLink why={invitation?.end ?? "unknown"} />;

  const { shopName, inviter, role } = invitation;
  return (
    <Gate
      title={t("join.title", { shop: shopName })}
      description={t("join.help", { inviter, role: t(`roles.${role}`) })}
    >
      {user ? (
        <>
          <JoinAsUser token={token} already={Boolean(member)} />
          <SignedInAs email={user.email} />
        </>
      ) : (
        <JoinAsStranger token={token} />
      )}
    </Gate>
  );
}
