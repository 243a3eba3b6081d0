import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { WriteForm } from "@/components/data/write-form";
import { MissesAbove } from "@/components/lines/misses";
import { slimSku, useEntry } from "@/components/lines/use-entry";
import { useSheet } from "@/components/lines/use-sheet";
import { useSheetAction } from "@/components/lines/use-sheet-action";
import { Button } from "@/components/ui/button";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { toLocalInput } from "@/components/ui/local-time";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { useHydrated } from "@/components/ui/use-hydrated";
import { useLeaveGuard } from "@/components/ui/use-leave-guard";
import { type DeliveryView, totalsOf } from "@/lib/stock/views/deliveries";
import { isClosedShort, previewAmendment } from "@/lib/stock/views/delivery-mends";
import { groupBy } from "@/lib/util/group-by";
import { AddLines } from "./add-lines";
import { type FormLine, keyOfSku, lineOf, linesOf, readLines } from "./draft-form";
import { DraftLines } from "./draft-lines";
import { Effects } from "./effects";
import { LeftWaiting } from "./left-waiting";
import { useWhenApplied } from "./use-when-applied";

interface Amending {
  /** The order as these edits found it. A receipt raises its version, and leaves this as it was. */
  basis: string;
  /** Undefined until it is edited, since a day would replace a time. */
  expectedAt?: string;
}

interface AmendFormProps {
  view: DeliveryView;
  refresh: () => Promise<unknown>;
  onClose: () => void;
}

/** By keys, which a rename leaves alone. */
function termsOf(lines: FormLine[]): string {
  return JSON.stringify(readLines(lines.map((line) => ({ ...line, sku: { ...line.sku, code: keyOfSku(line) } }))));
}

export function AmendForm({ view, refresh, onClose }: AmendFormProps): ReactNode {
  const t = useTranslations("deliveries");
  const toast = useToast();
  const { delivery } = view;
  const { id, from, version } = delivery;
  const name = `amendment:${id}`;
  const ordered = linesOf(delivery.lines);
  const basis = JSON.stringify([termsOf(ordered), delivery.expectedAt, isClosedShort(delivery)]);
  const sheet = useSheet<FormLine, Amending, WriteInput<"amendDelivery">>(name, {
    store: "sessionStorage",
    start: { tallies: ordered, details: { basis } },
  });
  const amend = useSheetAction(sheet, useShopAction("amendDelivery"), { refresh });
  const entry = useEntry({ name, sheet, skuOf: slimSku, lineOf, lists: "add", enabled: !from });
  const { tallies, details = { basis } } = sheet;
  const locked = sheet.sent !== undefined;
  useLeaveGuard(sheet.isEdited, t("amend.leave"));

  function close(): void {
    sheet.replace(undefined);
    entry.dismissReport();
    entry.forget(() => true);
    onClose();
  }

  useWhenApplied(view, amend.pending ? undefined : sheet.sent?.amendment.id, finish);
  function finish(): void {
    toast(t("amend.done", { id }));
    close();
  }

  const bySku = groupBy(delivery.lines, ({ key }) => key);
  // A SKU may have been renamed since its line was entered.
  const lines = tallies.map((line) => ({
    ...line,
    sku: { ...line.sku, code: bySku.get(keyOfSku(line))?.[0]?.sku ?? line.sku.code },
  }));
  const wanted = readLines(lines);
  const setsLines = !from && (termsOf(lines) !== termsOf(ordered) || isClosedShort(delivery));
  const preview = setsLines ? previewAmendment(delivery, wanted) : { changes: [], status: delivery.status };
  const inBrowser = useHydrated();
  const at = delivery.expectedAt ?? "";
  const day = at.includes("T") && inBrowser ? toLocalInput(new Date(at)).slice(0, 10) : at.slice(0, 10);
  const { expectedAt = day } = details;
  const isOvertaken = !locked && details.basis !== basis;
  const isChanged = setsLines || expectedAt !== day;

  return (
    <>
      <Card>
        <CardHeader
          title={t(from ? "amend.transferTitle" : "amend.title")}
          description={t(from ? "amend.transferHelp" : delivery.status === "open" ? "amend.help" : "amend.closedHelp")}
        />
        <CardBody>
          <Field label={t("expected")} className="sm:max-w-56">
            <Input
              type="date"
              max="9999-12-31"
              disabled={locked}
              value={expectedAt}
              onChange={({ target }) => sheet.setDetails({ ...details, expectedAt: target.value })}
            />
          </Field>
        </CardBody>
      </Card>
      {!from && <AddLines name={name} entry={entry} />}
      <WriteForm
        action={amend}
        input={() => ({
          deliveryId: id,
          amendment: {
            id: newId(),
            expectedVersion: version,
            lines: setsLines ? wanted : undefined,
            expectedAt: expectedAt === day ? undefined : expectedAt || null,
          },
        })}
        explained={isOvertaken}
        onDone={finish}
        submitLabel={t("amend.submit")}
        disabled={!locked && (!isChanged || isOvertaken || lines.length === 0 || !entry.isSettled)}
        onlyByButton
        onCancel={locked ? onClose : close}
      >
        {!from && (
          <Card>
            <DraftLines
              from={null}
              sheet={{ tallies: lines, put: sheet.put }}
              currency={view.currency}
              soFar={(key) => totalsOf(bySku.get(key) ?? [])}
            />
          </Card>
        )}
        <MissesAbove misses={entry.misses} />
        {lines.length === 0 && <Notice tone="warn">{t("amend.noLines")}</Notice>}
        {isOvertaken ? (
          <Notice tone="warn">
            <p>{t("amend.changed")}</p>
            <Button
              size="sm"
              className="mt-2 text-ink"
              onClick={() => {
                sheet.replace(undefined);
                amend.reset();
              }}
            >
              {t("amend.loadTheirs")}
            </Button>
          </Notice>
        ) : (
          isChanged &&
          lines.length > 0 && (
            <>
              <Effects delivery={delivery} preview={preview} />
              <LeftWaiting waited={view.waited} changes={preview.changes} />
            </>
          )
        )}
      </WriteForm>
    </>
  );
}
