import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { inviteAction } from "@/app/shops/[shopId]/settings/team/actions";
import { useShopAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog, DialogFooter, FormFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import { INVITATION_DAYS } from "@/lib/stock/membership";
import { RoleChoice } from "./roles";

const THIS_COMPUTER = ["127.0.0.1", "localhost", "[::1]"];

export function InviteDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const invite = useShopAction(inviteAction);
  const [ready, setReady] = useState<{ name: string; token: string } | null>(null);

  async function submit({ name = "", role }: Record<string, string>): Promise<void> {
    const result = await invite.run({ name, role });
    if (result.ok) setReady({ name, token: result.token });
  }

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
      <Form onSubmit={submit}>
        <Field label={t("team.invite.name")} hint={t("team.invite.nameHelp")}>
          <Input name="name" autoComplete="off" pattern=".*\S.*" maxLength={MAX_NAME_CHARACTERS} required />
        </Field>
        <RoleChoice initial="staff" />
        <RefusalNotice refusal={invite.refusal} />
        <FormFooter submitLabel={t("team.invite.submit")} busy={invite.pending} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
