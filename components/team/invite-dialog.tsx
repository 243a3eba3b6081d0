import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newSecretRequestId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { INVITATION_DAYS, type Role } from "@/lib/stock/access/membership";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import { RoleChoice } from "./roles";

const THIS_COMPUTER = ["127.0.0.1", "localhost", "[::1]"];

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const invite = useShopAction("invite");
  const [ready, setReady] = useState<{ name: string; token: string } | null>(null);

  if (ready) {
    return (
      <Dialog
        size="md"
        title={t("team.invite.ready", { name: ready.name })}
        description={t("team.invite.readyHelp", { days: INVITATION_DAYS })}
        onClose={onClose}
      >
        <CopyField label={t("team.invite.link")} text={`${location.origin}/join?token=${ready.token}`} autoFocus />
        {THIS_COMPUTER.includes(location.hostname) && <Notice className="mt-4">{t("team.invite.local")}</Notice>}
        <DialogFooter>
          <Button variant="primary" onClick={onClose}>
            {t("team.invite.done")}
          </Button>
        </DialogFooter>
      </Dialog>
    );
  }
  return (
    <Dialog title={t("team.invite.title")} onClose={onClose}>
      <WriteForm
        action={invite}
        input={({ name = "", role }) => ({ name, role: role as Role, requestId: newSecretRequestId() })}
        onDone={({ token }, { name }) => setReady({ name, token })}
        submitLabel={t("team.invite.submit")}
        onCancel={onClose}
      >
        <Field label={t("team.invite.name")} hint={t("team.invite.nameHelp")}>
          <Input name="name" autoComplete="off" pattern=".*\S.*" maxLength={MAX_NAME_CHARACTERS} required />
        </Field>
        <RoleChoice initial="staff" />
      </WriteForm>
    </Dialog>
  );
}
