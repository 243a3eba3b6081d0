import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { OpenInvitation } from "@/lib/stock/views/team";
import { RoleBadge } from "./roles";

export function InvitationsCard({ invitations }: { invitations: OpenInvitation[] }): ReactNode {
  const t = useTranslations("team");
  const toast = useToast();
  const revoke = useShopAction("revokeInvitation");
  const unanswered = revoke.unanswered as { id: number } | undefined;
  const revokedAfterAll = unanswered && !invitations.some(({ id }) => id === unanswered.id);

  async function withdraw({ id, name }: OpenInvitation): Promise<void> {
    if ((await revoke.run({ id })).ok) toast(t("invitations.revoked", { name }));
  }

  return (
    <>
      {!revokedAfterAll && <RefusalNotice refusal={revoke.refusal} />}
      {invitations.length > 0 && (
        <Card>
          <CardHeader title={t("invitations.title")} />
          <Table label={t("invitations.title")}>
            <thead>
              <tr>
                <Th>{t("invitations.for")}</Th>
                <Th>{t("role")}</Th>
                <Th className="max-sm:hidden">{t("invitations.expires")}</Th>
                <Th numeric>
                  <span className="sr-only">{t("invitations.revoke")}</span>
                </Th>
              </tr>
            </thead>
            <tbody>
              {invitations.map((invitation) => (
                <Tr key={invitation.id}>
                  <Td className="wrap-anywhere font-medium">{invitation.name}</Td>
                  <Td>
                    <RoleBadge role={invitation.role} />
                  </Td>
                  <Td className="text-muted max-sm:hidden">
                    <Time at={invitation.expiresAtMs} />
                  </Td>
                  <Td numeric>
                    <Button
                      size="sm"
                      aria-label={t("invitations.revokeNamed", { name: invitation.name })}
                      disabled={revoke.pending}
                      onClick={() => withdraw(invitation)}
                    >
                      {t("invitations.revoke")}
                    </Button>
                  </Td>
                </Tr>
              ))}
            </tbody>
          </Table>
        </Card>
      )}
    </>
  );
}
