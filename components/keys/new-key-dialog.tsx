import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { newId, newSecretRequestId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import { useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { Button } from "@/components/ui/button";
import { CopyField } from "@/components/ui/copy-field";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { MAX_KEY_NAME_CHARACTERS, type ShopKeyAccess } from "@/lib/stock/access/api-key";

export function NewKeyDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useTranslations();
  const create = useShopAction("createKey");
  const [made, setMade] = useState<{ secret: string; mayOrder: boolean } | null>(null);

  if (made) {
    const { secret, mayOrder } = made;
    return (
      <Dialog size="md" title={t("keys.readyTitle")} description={t("keys.readyHelp")} onClose={onClose}>
        <div className="grid gap-4">
          <CopyField label={t("keys.key")} text={secret} autoFocus />
          <CopyField
            label={t("keys.tryIt")}
            text={`curl ${location.origin}/api/v1/skus -H "Authorization: Bearer ${secret}"`}
          />
          {mayOrder && <FirstOrder secret={secret} />}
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
      <WriteForm
        action={create}
        input={({ name = "", access }) => ({ name, access: access as ShopKeyAccess, requestId: newSecretRequestId() })}
        onDone={({ apiKey }, { access }) => setMade({ secret: apiKey, mayOrder: access !== "read" })}
        submitLabel={t("keys.create")}
        onCancel={onClose}
      >
        <Field label={t("keys.name")} hint={t("keys.nameHelp")}>
          <Input name="name" autoComplete="off" pattern=".*\S.*" maxLength={MAX_KEY_NAME_CHARACTERS} required />
        </Field>
        <Field label={t("keys.access")} hint={t("keys.accessHelp")}>
          <Select name="access">
            <option value="write">{t("keys.write")}</option>
            <option value="orders">{t("keys.orders")}</option>
            <option value="read">{t("keys.read")}</option>
          </Select>
        </Field>
      </WriteForm>
    </Dialog>
  );
}

/** A real order for the best-stocked SKU, which lapses by itself. */
function FirstOrder({ secret }: { secret: string }): ReactNode {
  const t = useTranslations("keys");
  const [id] = useState(() => `test-${newId().slice(0, 8)}`);
  const { data } = useRead("inventory", { sort: "-available" });
  if (!data) return null;
  const sku = data.stored.skus[0]?.code;
  const order = JSON.stringify({ id, lines: [{ sku: sku ?? "YOUR-SKU", quantity: 1 }], holdSeconds: 60 });
  // JSON's own escape, so that no code can end the shell's quotes.
  const quoted = `'${order.replaceAll("'", "\\u0027")}'`;
  return (
    <CopyField
      label={t(sku === undefined ? "firstOrderNoSku" : "firstOrder")}
      text={`curl ${location.origin}/api/v1/orders -H "Authorization: Bearer ${secret}" -H "Content-Type: application/json" -d ${quoted}`}
    />
  );
}
