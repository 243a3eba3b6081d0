import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import { WriteForm } from "@/components/data/write-form";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Field } from "@/components/ui/field";
import { Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import type { ListedSupplier } from "@/lib/stock/views/reorder";

interface SupplierDialogProps {
  supplier: ListedSupplier;
  all: ListedSupplier[];
  onClose: () => void;
}

export function RenameDialog(props: SupplierDialogProps): ReactNode {
  const t = useTranslations("reorder.suppliers");
  const toast = useToast();
  const wording = useWording();
  const rename = useShopAction("renameSupplier");
  const [into, setInto] = useState<string>();
  const { supplier, onClose } = props;
  const { name } = supplier;
  const taken = rename.refusal?.code === "supplier_exists" ? rename.refusal : undefined;
  if (into) return <MergeDialog {...props} into={into} />;
  return (
    <Dialog title={t("rename.title", { name })} description={t("rename.help")} onClose={onClose}>
      <WriteForm
        action={rename}
        input={({ newName = "" }) => ({ name, newName: newName.trim(), merge: false })}
        explained={taken !== undefined}
        onDone={(_, { newName }) => {
          toast(t("rename.done", { name, newName }));
          onClose();
        }}
        submitLabel={t("rename.submit")}
        onCancel={onClose}
      >
        <Field label={t("rename.name")}>
          <Input
            name="newName"
            defaultValue={name}
            maxLength={MAX_NAME_CHARACTERS}
            autoComplete="off"
            required
            autoFocus
          />
        </Field>
        {taken && (
          <Notice tone="warn">
            <p>{wording.refusal(taken)}</p>
            <Button size="sm" className="mt-2 text-ink" onClick={() => setInto(taken.supplier)}>
              {t("merge.instead")}
            </Button>
          </Notice>
        )}
      </WriteForm>
    </Dialog>
  );
}

export function MergeDialog({
  supplier: { name },
  all,
  into = "",
  onClose,
}: SupplierDialogProps & { into?: string }): ReactNode {
  const t = useTranslations("reorder.suppliers.merge");
  const toast = useToast();
  const merge = useShopAction("renameSupplier");
  return (
    <Dialog title={t("title", { name })} description={t("help", { name })} onClose={onClose}>
      <WriteForm
        action={merge}
        input={({ newName = "" }) => ({ name, newName, merge: true })}
        onDone={(_, { newName }) => {
          toast(t("done", { name, newName }));
          onClose();
        }}
        submitLabel={t("submit")}
        variant="danger"
        onCancel={onClose}
      >
        <Field label={t("into")}>
          <Select name="newName" defaultValue={into} required>
            <option value="">{t("choose")}</option>
            {all.map(
              (other) =>
                other.name !== name && (
                  <option key={other.name} value={other.name}>
                    {other.name}
                  </option>
                ),
            )}
          </Select>
        </Field>
      </WriteForm>
    </Dialog>
  );
}

export function FormerNamesDialog({ supplier: { name, formerNames }, onClose }: SupplierDialogProps): ReactNode {
  const t = useTranslations("reorder.suppliers.formerNames");
  const forget = useShopAction("deleteSupplier");
  return (
    <Dialog title={t("title", { name })} description={t("help", { name })} onClose={onClose}>
      <WriteForm
        action={forget}
        input={({ former = "" }) => ({ name: former })}
        onDone={onClose}
        submitLabel={t("submit")}
        onCancel={onClose}
      >
        <Field label={t("name")}>
          <Select name="former">
            {formerNames.map((former) => (
              <option key={former} value={former}>
                {former}
              </option>
            ))}
          </Select>
        </Field>
      </WriteForm>
    </Dialog>
  );
}

export function DeleteDialog({ supplier: { name }, onClose }: SupplierDialogProps): ReactNode {
  const t = useTranslations("reorder.suppliers.delete");
  const toast = useToast();
  const remove = useShopAction("deleteSupplier");
  return (
    <Dialog title={t("title", { name })} description={t("help")} onClose={onClose}>
      <WriteForm
        action={remove}
        input={() => ({ name })}
        onDone={() => {
          toast(t("done", { name }));
          onClose();
        }}
        submitLabel={t("submit")}
        variant="danger"
        onCancel={onClose}
      />
    </Dialog>
  );
}
