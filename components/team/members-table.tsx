import { Ellipsis } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShop } from "@/components/shell/shop";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { Member } from "@/lib/stock/views/team";
import { RemoveDialog, RoleDialog } from "./member-dialogs";
import { RoleBadge } from "./roles";

interface OpenDialog {
  kind: "role" | "remove";
  member: Member;
}

export function MembersTable({ members }: { members: Member[] }): ReactNode {
  const t = useTranslations();
  // Kept here, since a member's row may go while the dialog still has something to say.
  const [dialog, setDialog] = useState<OpenDialog | null>(null);
  return (
    <>
      <Table label={t("team.members")}>
        <thead>
          <tr>
            <Th>{t("team.member")}</Th>
            <Th>{t("team.role")}</Th>
            <Th numeric>
              <span className="sr-only">{t("common.actions")}</span>
            </Th>
          </tr>
        </thead>
        <tbody>
          {members.map((member) => (
            <Tr key={member.id}>
              <Td className="wrap-anywhere py-2">
                <span className="font-medium">{member.name}</span> {member.you && <Badge>{t("team.you")}</Badge>}
                {member.disabled && <Badge>{t("team.disabled")}</Badge>}
                <div className="text-muted text-xs">{member.email}</div>
              </Td>
              <Td className="py-2">
                <RoleBadge role={member.role} />
                <div className="text-muted text-xs max-md:hidden">{t(`team.roleHelp.${member.role}`)}</div>
              </Td>
              <Td numeric>
                <MemberActions member={member} onOpen={(kind) => setDialog({ kind, member })} />
              </Td>
            </Tr>
          ))}
        </tbody>
      </Table>
      {dialog?.kind === "role" && <RoleDialog member={dialog.member} onClose={() => setDialog(null)} />}
      {dialog?.kind === "remove" && <RemoveDialog member={dialog.member} onClose={() => setDialog(null)} />}
    </>
  );
}

function MemberActions({ member, onOpen }: { member: Member; onOpen: (kind: OpenDialog["kind"]) => void }): ReactNode {
  const t = useTranslations("team");
  const manages = useShop().can("owner");
  if (!manages && !member.you) return null;
  const trigger = (
    <Button variant="ghost" size="icon" aria-label={t("actionsFor", { name: member.name })}>
      <Ellipsis />
    </Button>
  );
  return (
    <Menu trigger={trigger}>
      {manages && <MenuItem onSelect={() => onOpen("role")}>{t("change.open")}</MenuItem>}
      <MenuItem danger onSelect={() => onOpen("remove")}>
        {t(member.you ? "leave.open" : "remove.open")}
      </MenuItem>
    </Menu>
  );
}
