"use client";

import { UserPlus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { InvitationsCard } from "./invitations-card";
import { InviteDialog } from "./invite-dialog";
import { MembersTable } from "./members-table";

const POLL_MS = 5_000;

export function TeamScreen(): ReactNode {
  const t = useTranslations("team");
  const shop = useShop();
  const read = useRead("team", {}, { pollMs: POLL_MS });
  const [inviting, setInviting] = useState(false);
  const inviteButton = (
    <Button variant="primary" onClick={() => setInviting(true)}>
      <UserPlus />
      {t("invite.open")}
    </Button>
  );
  return (
    <>
      <PageHeader title={t("title")} description={t("description")} actions={shop.can("owner") && inviteButton} />
      <Card>
        <Loaded read={read}>{({ members }) => <MembersTable members={members} />}</Loaded>
      </Card>
      <InvitationsCard invitations={read.data?.invitations ?? []} />
      {inviting && <InviteDialog onClose={() => setInviting(false)} />}
    </>
  );
}
