import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { changeRoleAction, leaveShopAction, removeMemberAction } from "@/app/shops/[shopId]/settings/team/actions";
import { useShopAction } from "@/components/data/use-action";
import { useShop } from "@/components/shell/shop";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter, FormFooter } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { Role } from "@/lib/stock/membership";
import type { Member } from "@/lib/stock/views/team";
import { RoleChoice } from "./roles";

interface MemberDialogProps {
  member: Member;
  onClose: () => void;
}

export function RoleDialog({ member: { id, name, role, you }, onClose }: MemberDialogProps): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const change = useShopAction(changeRoleAction);

  async function submit(fields: Record<string, string>): Promise<void> {
    if (!(await change.run({ userId: id, role: fields.role })).ok) return;
    toast(t("team.change.done", { name, role: t(`team.roles.${fields.role as Role}`) }));
    onClose();
  }

  return (
    <Dialog title={t("team.change.title", { name })} description={you && t("team.change.own")} onClose={onClose}>
      <Form onSubmit={submit}>
        <RoleChoice initial={role} />
        <RefusalNotice refusal={change.refusal} />
        <FormFooter submitLabel={t("common.save")} busy={change.pending} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}

/** Removing yourself is leaving, which every role may do. */
export function RemoveDialog({ member: { id, name, you }, onClose }: MemberDialogProps): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const shop = useShop();
  const remove = useShopAction(you ? leaveShopAction : removeMemberAction);

  async function confirm(): Promise<void> {
    if (!(await remove.run(you ? {} : { userId: id })).ok) return;
    // A full load, so that nothing that was read stays in the tab.
    if (you) return window.location.assign("/");
    toast(t("team.remove.done", { name }));
    onClose();
  }

  return (
    <Dialog
      title={you ? t("team.leave.title", { shop: shop.name }) : t("team.remove.title", { name })}
      description={t(you ? "team.leave.help" : "team.remove.help")}
      onClose={onClose}
    >
      <RefusalNotice refusal={remove.refusal} />
      <DialogFooter>
        <Button onClick={onClose}>{t("common.cancel")}</Button>
        <Button variant="danger" busy={remove.pending} onClick={confirm}>
          {t(you ? "team.leave.open" : "team.remove.submit")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
