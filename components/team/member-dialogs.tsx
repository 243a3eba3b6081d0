import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { PauseWarning, usePausedWording } from "@/components/connections/pause-warning";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { useShop } from "@/components/shell/shop";
import { Dialog } from "@/components/ui/dialog";
import { useToast } from "@/components/ui/toast";
import type { Role } from "@/lib/stock/access/membership";
import type { Member } from "@/lib/stock/views/team";
import type { Paused } from "@/lib/stock/views/webhooks";
import { RoleChoice } from "./roles";

interface MemberDialogProps {
  member: Member;
  onClose: () => void;
}

export function RoleDialog({ member: { id, name, role, you }, onClose }: MemberDialogProps): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const withPaused = usePausedWording();
  const [chosen, setChosen] = useState(role);
  const change = useShopAction("changeRole");

  function finish(result: Paused, sent: { role: Role }): void {
    toast(withPaused(t("team.change.done", { name, role: t(`team.roles.${sent.role}`) }), result));
    onClose();
  }

  return (
    <Dialog title={t("team.change.title", { name })} description={you && t("team.change.own")} onClose={onClose}>
      <WriteForm
        action={change}
        input={(fields) => ({ userId: id, role: fields.role as Role })}
        onDone={finish}
        submitLabel={t("common.save")}
        onCancel={onClose}
      >
        <RoleChoice initial={role} onChoose={setChosen} />
        {role === "owner" && chosen !== "owner" && <PauseWarning of={{ userId: id }} />}
      </WriteForm>
    </Dialog>
  );
}

/** Removing yourself is leaving, which every role may do. */
export function RemoveDialog({ member: { id, name, role, you }, onClose }: MemberDialogProps): ReactNode {
  const t = useTranslations();
  const toast = useToast();
  const shop = useShop();
  const withPaused = usePausedWording();
  const remove = useShopAction(you ? "leaveShop" : "removeMember", {
    // What is gone is the shop for someone who left it, and otherwise the member.
    onSecondTry: (refusal) =>
      refusal.code === "not_found" && you === (refusal.what === "shop")
        ? { ok: true as const, pausedWebhooks: [] }
        : refusal,
  });

  function finish(result: Paused): void {
    // A full load, so that nothing that was read stays in the tab.
    if (you) window.location.assign("/");
    else toast(withPaused(t("team.remove.done", { name }), result));
    onClose();
  }

  return (
    <Dialog
      title={you ? t("team.leave.title", { shop: shop.name }) : t("team.remove.title", { name })}
      description={t(you ? "team.leave.help" : "team.remove.help")}
      onClose={onClose}
    >
      <WriteForm
        action={remove}
        input={() => (you ? {} : { userId: id })}
        onDone={finish}
        submitLabel={t(you ? "team.leave.open" : "team.remove.submit")}
        variant="danger"
        onCancel={onClose}
      >
        {role === "owner" && <PauseWarning of={{ userId: id }} />}
      </WriteForm>
    </Dialog>
  );
}
