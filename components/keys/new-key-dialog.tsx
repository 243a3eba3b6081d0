import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { createKeyAction } from "@/app/shops/[shopId]/settings/keys/actions";
import { useShopAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog, DialogFooter, FormFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Form } from "@/components/ui/form";
import { Input, Select } from "@/components/ui/input";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { MAX_KEY_NAME_CHARACTERS } from "@/lib/stock/api-key";

export function NewKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const create = useShopAction(createKeyAction);
  const [secret, setSecret] = useState<string | null>(null);

  async function submit(fields: Record<string, string>): Promise<void> {
    const result = await create.run(fields);
    if (result.ok) setSecret(result.apiKey);
  }

  if (secret) {
    return (
      <Dialog size="md" title={t("keys.readyTitle")} description={t("keys.readyHelp")} onClose={onClose}>
        <div className="grid gap-4">
          <CopyField label={t("keys.key")} text={secret} autoFocus />
          <CopyField
            label={t("keys.tryIt")}
            text={`curl ${location.origin}/api/v1/skus -H "Authorization: Bearer ${secret}"`}
          />
        </div>
        <DialogFooter>
          <Button variant="primary" onClick={onClose}>
            {t("keys.done")}
          </Button>
        </DialogFooter>
      </Dialog>
    );
  }
  return (
    <Dialog title={t("keys.create")} onClose={onClose}>
      <Form onSubmit={submit}>
        <Field label={t("keys.name")} hint={t("keys.nameHelp")}>
          <Input name="name" autoComplete="off" pattern=".*\S.*" maxLength={MAX_KEY_NAME_CHARACTERS} required />
        </Field>
        <Field label={t("keys.access")} hint={t("keys.accessHelp")}>
          <Select name="access">
            <option value="write">{t("keys.write")}</option>
            <option value="read">{t("keys.read")}</option>
          </Select>
        </Field>
        <RefusalNotice refusal={create.refusal} />
        <FormFooter submitLabel={t("keys.create")} busy={create.pending} onCancel={onClose} />
      </Form>
    </Dialog>
  );
}
