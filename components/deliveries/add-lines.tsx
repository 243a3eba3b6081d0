import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { fetchResult } from "@/components/data/use-read";
import { FileButton } from "@/components/files/file-picker";
import { ScanField } from "@/components/scan/scan-field";
import { signalScan } from "@/components/scan/signal";
import { useScanLookup } from "@/components/scan/use-scan-lookup";
import { useShop } from "@/components/shell/shop";
import { SkuField } from "@/components/sku/sku-field";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Dialog, FormFooter } from "@/components/ui/dialog";
import { Form } from "@/components/ui/form";
import { Notice } from "@/components/ui/notice";
import type { Tone } from "@/components/ui/tone";
import { useWording } from "@/components/wording/use-wording";
import { MAX_FILE_BYTES, MAX_LINES } from "@/lib/stock/limits";
import type { ReadLines, SkippedRow, SkuFacts } from "@/lib/stock/views/deliveries";
import { FILE_TOO_LARGE } from "@/lib/stock/views/import-messages";

interface AddLinesProps {
  disabled: boolean;
  /** False where there would be too many, and none were added. */
  onAdd: (lines: ReadLines["lines"]) => boolean;
}

export function AddLines({ disabled, onAdd }: AddLinesProps): ReactNode {
  const t = useTranslations("deliveries.add");
  const root = useTranslations();
  const shop = useShop();
  const wording = useWording();
  const lookUp = useScanLookup<SkuFacts>("line-sku");
  const [searches, setSearches] = useState(0);
  const [pasting, setPasting] = useState(false);
  const [reading, setReading] = useState(false);
  const [outcome, setOutcome] = useState<{ tone: Tone; message: string; skipped?: SkippedRow[] }>();

  function refuse(message: string): false {
    setOutcome({ tone: "bad", message });
    return false;
  }

  async function addOne(text: string): Promise<boolean> {
    const found = await lookUp(text);
    if (!found.ok)
      return refuse(found.code === "sku_not_found" ? root("scan.unknown", { text }) : wording.refusal(found));
    if (!onAdd([{ facts: found.sku, quantity: 1, unitCost: null }])) return refuse(t("tooMany", { max: MAX_LINES }));
    setOutcome({ tone: "good", message: t("addedOne", { sku: found.sku.sku }) });
    return true;
  }

  async function addAll(body: Blob): Promise<void> {
    setReading(true);
    const init = { method: "POST", body, headers: { "x-stockade-upload": "1" } };
    const read =
      body.size > MAX_FILE_BYTES ? FILE_TOO_LARGE : await fetchResult<ReadLines>(shop.href("/delivery/lines"), init);
    setReading(false);
    setPasting(false);
    if (!read.ok)
      refuse("problem" in read && read.problem?.kind === "encoding" ? t("encoding") : wording.refusal(read));
    else if (!onAdd(read.lines)) refuse(t("tooMany", { max: MAX_LINES }));
    else {
      const { lines, skipped } = read;
      const message = t("added", { count: lines.length, skipped: skipped.length });
      setOutcome({ tone: skipped.length > 0 ? "warn" : "good", message, skipped });
    }
  }

  return (
    <Card>
      <CardHeader
        title={t("title")}
        actions={
          <>
            <Button disabled={reading} onClick={() => setPasting(true)}>
              {t("paste")}
            </Button>
            <FileButton label={t("file")} disabled={reading} onFile={addAll} />
          </>
        }
      />
      <CardBody className="grid grid-cols-1 items-start gap-4 md:grid-cols-2">
        <Form
          key={searches}
          className="grid-cols-[1fr_auto] gap-2!"
          onSubmit={async ({ sku = "" }) => (await addOne(sku)) && setSearches(searches + 1)}
        >
          <SkuField name="sku" label={t("search")} autoFocus={searches > 0} />
          <Button type="submit" className="mt-6.5">
            {t("submit")}
          </Button>
        </Form>
        <ScanField className="md:mt-6.5" disabled={disabled} onScan={async (text) => signalScan(await addOne(text))} />
        {outcome && (
          <Notice tone={outcome.tone} className="md:col-span-2">
            {outcome.message}
            <ul className="empty:hidden">
              {outcome.skipped?.slice(0, MAX_LINES).map(({ row, text, why }) => (
                <li key={row}>{t("skipped", { row, text, why: root(`deliveries.error.${why}`) })}</li>
              ))}
            </ul>
          </Notice>
        )}
      </CardBody>
      {pasting && (
        <Dialog title={t("paste")} description={t("pasteHelp")} size="md" onClose={() => setPasting(false)}>
          <Form onSubmit={({ text = "" }) => addAll(new Blob([text]))}>
            <textarea
              name="text"
              aria-label={t("pasted")}
              placeholder={"MUG-BLUE\t40\t4.00"}
              rows={8}
              required
              spellCheck={false}
              className="rounded-md border border-line-strong bg-surface p-2.5 font-mono text-base placeholder:text-muted sm:text-sm"
            />
            <FormFooter submitLabel={t("title")} busy={reading} onCancel={() => setPasting(false)} />
          </Form>
        </Dialog>
      )}
    </Card>
  );
}
