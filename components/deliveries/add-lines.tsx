import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useKept } from "@/components/data/use-kept";
import { FileButton } from "@/components/files/file-picker";
import { ScanDesk } from "@/components/lines/scan-desk";
import type { LineEntry } from "@/components/lines/use-entry";
import { SkuField } from "@/components/sku/sku-field";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Dialog, FormFooter } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import type { FormLine } from "./draft-form";

export function AddLines({ name, entry }: { name: string; entry: LineEntry<FormLine> }): ReactNode {
  const t = useTranslations("deliveries.add");
  const [searches, setSearches] = useState(0);
  /** Undefined while its dialog is closed. */
  const [pasted, setPasted] = useKept<string>(`pasted:${name}`);
  const { busy, addList } = entry;
  return (
    <Card>
      <CardHeader
        title={t("title")}
        actions={
          <>
            <Button onClick={() => setPasted("")}>{t("paste")}</Button>
            <FileButton label={t("file")} onFile={addList} />
          </>
        }
      />
      <CardBody>
        <ScanDesk entry={entry}>
          <Form
            key={searches}
            className="grid-cols-[1fr_auto] items-start gap-2!"
            onSubmit={({ sku = "" }) => {
              void entry.add(sku.trim());
              setSearches(searches + 1);
            }}
          >
            <SkuField
              name="sku"
              withoutBundles
              label={t("search")}
              placeholder={t("search")}
              className="*:first:sr-only"
              autoFocus={searches > 0}
            />
            <Button type="submit">{t("submit")}</Button>
          </Form>
        </ScanDesk>
      </CardBody>
      {pasted !== undefined && (
        <Dialog title={t("paste")} description={t("pasteHelp")} size="md" onClose={() => setPasted(undefined)}>
          <Form onSubmit={() => addList(pasted).then(() => setPasted(undefined))}>
            <textarea
              value={pasted}
              onChange={({ target }) => setPasted(target.value)}
              aria-label={t("pasted")}
              placeholder={"MUG-BLUE\t40\t4.00"}
              rows={8}
              required
              spellCheck={false}
              className="rounded-md border border-line-strong bg-surface p-2.5 font-mono text-base placeholder:text-muted sm:text-sm"
            />
            <FormFooter submitLabel={t("title")} busy={busy} onCancel={() => setPasted(undefined)} />
          </Form>
        </Dialog>
      )}
    </Card>
  );
}
