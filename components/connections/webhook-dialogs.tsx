import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Checkbox, Input, Select } from "@/components/ui/input";
import { useToast } from "@/components/ui/toast";
import { MAX_URL_CHARACTERS } from "@/lib/stock/limits";
import { EVENT_TYPES } from "@/lib/stock/records/events";
import { PRIVATE_ADDRESS, type WebhookView } from "@/lib/stock/views/webhooks";

interface Closable {
  onClose: () => void;
}
type OfWebhook = Closable & { webhook: WebhookView };

export function AddWebhookDialog({ onClose }: Closable): ReactNode {
  const t = useTranslations("connections.webhooks");
  const create = useShopAction("createWebhook");
  const [secret, setSecret] = useState<string | null>(null);
  const [choosing, setChoosing] = useState(false);
  if (secret) return <SecretDialog secret={secret} onClose={onClose} />;

  const issues = create.refusal?.code === "invalid_request" ? create.refusal.issues : [];
  const [ofUrl, ofTypes] = ["url", "types"].map((name) => issues.find(({ path }) => path === name));
  return (
    <Dialog size="md" title={t("add")} description={t("addHelp")} onClose={onClose}>
      <WriteForm
        action={create}
        input={(fields) => ({
          id: `wh_${newId()}`,
          url: fields.url ?? "",
          types: choosing ? EVENT_TYPES.filter((type) => type in fields) : null,
        })}
        onDone={(made) => setSecret(made.secret)}
        explained={Boolean(ofUrl ?? ofTypes)}
        submitLabel={t("add")}
        onCancel={onClose}
      >
        <Field label={t("url")} error={ofUrl && t(ofUrl.message === PRIVATE_ADDRESS ? "urlPrivate" : "urlWrong")}>
          <Input
            name="url"
            inputMode="url"
            autoComplete="off"
            placeholder="https://"
            maxLength={MAX_URL_CHARACTERS}
            required
          />
        </Field>
        <Field label={t("events")} error={ofTypes && t("typesNone")}>
          <Select onChange={({ target }) => setChoosing(target.value === "some")}>
            <option value="all">{t("allEvents")}</option>
            <option value="some">{t("someEvents")}</option>
          </Select>
        </Field>
        {choosing && (
          <div className="grid gap-2 sm:grid-cols-2">
            {EVENT_TYPES.map((type) => (
              <Checkbox key={type} name={type} label={<span className="font-mono text-[13px]">{type}</span>} />
            ))}
          </div>
        )}
      </WriteForm>
    </Dialog>
  );
}

export function RotateSecretDialog({ webhook, onClose }: OfWebhook): ReactNode {
  const t = useTranslations("connections.webhooks");
  const rotate = useShopAction("rotateSecret");
  const [secret, setSecret] = useState<string | null>(null);
  if (secret) return <SecretDialog secret={secret} onClose={onClose} />;
  return (
    <Dialog title={t("rotate")} description={t("rotateHelp", { url: webhook.url })} onClose={onClose}>
      <WriteForm
        action={rotate}
        input={() => ({ id: webhook.id, requestId: newId() })}
        onDone={(made) => setSecret(made.secret)}
        submitLabel={t("rotate")}
        onCancel={onClose}
      />
    </Dialog>
  );
}

export function DeleteWebhookDialog({ webhook, onClose }: OfWebhook): ReactNode {
  const t = useTranslations("connections.webhooks");
  const toast = useToast();
  const remove = useShopAction("deleteWebhook", {
    onSecondTry: (refusal) => (refusal.code === "not_found" ? { ok: true } : refusal),
  });

  function finish(): void {
    toast(t("deleted"));
    onClose();
  }

  return (
    <Dialog title={t("delete")} description={t("deleteHelp", { url: webhook.url })} onClose={onClose}>
      <WriteForm
        action={remove}
        input={() => ({ id: webhook.id })}
        onDone={finish}
        submitLabel={t("delete")}
        variant="danger"
        onCancel={onClose}
      />
    </Dialog>
  );
}

function SecretDialog({ secret, onClose }: Closable & { secret: string }): ReactNode {
  const t = useTranslations("connections.webhooks");
  return (
    <Dialog size="md" title={t("secretTitle")} description={t("secretHelp")} onClose={onClose}>
      <CopyField label={t("secret")} text={secret} autoFocus />
      <DialogFooter>
        <Button variant="primary" onClick={onClose}>
          {t("done")}
        </Button>
      </DialogFooter>
    </Dialog>
  );
}
