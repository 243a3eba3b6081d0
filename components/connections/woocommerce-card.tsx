import { Download, KeyRound } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newSecretRequestId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Button, buttonClass } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { MAX_KEY_NAME_CHARACTERS } from "@/lib/stock/access/api-key";

export function WooCommerceCard(): ReactNode {
  const t = useTranslations("woocommerce");
  const [makingKey, setMakingKey] = useState(false);

  return (
    <Card className="mb-4">
      <CardHeader title="WooCommerce" description={t("description")} />
      <ol className="divide-y">
        <Step number={1} text={t("install")}>
          <a href="/stockade-woocommerce.zip" download className={buttonClass()}>
            <Download />
            {t("download")}
          </a>
        </Step>
        <Step number={2} text={t("connect")}>
          <Button onClick={() => setMakingKey(true)}>
            <KeyRound />
            {t("makeKey")}
          </Button>
        </Step>
        <Step number={3} text={t("confirm")} />
      </ol>
      {makingKey && <KeyDialog onClose={() => setMakingKey(false)} />}
    </Card>
  );
}

function Step({ number, text, children }: { number: number; text: string; children?: ReactNode }): ReactNode {
  return (
    <li className="flex flex-wrap items-center justify-end gap-3 px-4 py-3">
      <span aria-hidden className="grid size-6 place-items-center rounded-full bg-sunken font-medium text-[13px]">
        {number}
      </span>
      <p className="min-w-56 flex-1">{text}</p>
      {children}
    </li>
  );
}

function KeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const create = useShopAction("createKey");
  const [secret, setSecret] = useState<string | null>(null);

  if (secret === null) {
    return (
      <Dialog title={t("woocommerce.makeKey")} description={t("woocommerce.keyHelp")} onClose={onClose}>
        <WriteForm
          action={create}
          input={({ name = "" }) => ({ name, access: "write" as const, requestId: newSecretRequestId() })}
          onDone={({ apiKey }) => setSecret(apiKey)}
          submitLabel={t("keys.create")}
          onCancel={onClose}
        >
          <Field label={t("keys.name")} hint={t("keys.nameHelp")}>
            <Input
              name="name"
              defaultValue="WooCommerce"
              pattern=".*\S.*"
              maxLength={MAX_KEY_NAME_CHARACTERS}
              required
            />
          </Field>
        </WriteForm>
      </Dialog>
    );
  }
  return (
    <Dialog size="md" title={t("woocommerce.readyTitle")} description={t("woocommerce.readyHelp")} onClose={onClose}>
      <div className="grid gap-4">
        <CopyField label={t("woocommerce.address")} text={location.origin} autoFocus />
        <CopyField label={t("keys.key")} text={secret} />
        {/^(localhost|127\.|\[::1])/.test(location.hostname) && (
          <p className="text-[13px] text-muted">{t("woocommerce.localAddress")}</p>
        )}
      </div>
      <DialogFooter>
        <Button variant="primary" onClick={onClose}>
          {t("keys.done")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
