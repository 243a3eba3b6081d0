"use client";

import clsx from "clsx";
import { Printer } from "lucide-react";
import { useRouter } from "next/navigation";
import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useRef, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { newId } from "@/components/data/new-id";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { MissesAbove } from "@/components/lines/misses";
import { slimSku, useEntry } from "@/components/lines/use-entry";
import { useSheet } from "@/components/lines/use-sheet";
import { useSheetAction } from "@/components/lines/use-sheet-action";
import { useLocations } from "@/components/locations/use-locations";
import { useShop } from "@/components/shell/shop";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Dialog } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { useToast } from "@/components/ui/toast";
import { useLeaveGuard } from "@/components/ui/use-leave-guard";
import { FIRST_LOCATIONS, SET_ASIDE } from "@/lib/stock/records/location";
import type { DraftView } from "@/lib/stock/views/deliveries";
import { AddLines } from "./add-lines";
import { DraftDetails } from "./draft-details";
import { contentOf, type DraftForm, type FormLine, formOf, lineOf, linesOf } from "./draft-form";
import { DraftLines } from "./draft-lines";
import { PrintSheet } from "./print-sheet";

interface DraftProps {
  draftId: string;
  startsAsTransfer: boolean;
}

export function DraftScreen(props: DraftProps): ReactNode {
  const read = useRead("draft", { draftId: props.draftId });
  const { href } = useShop();
  const router = useRouter();
  const { id, state } = read.data?.draft ?? {};

  useEffect(() => {
    if (state !== "sent" && state !== "discarded") return;
    router.replace(state === "sent" ? href("/delivery", { id }) : href("/deliveries", { status: "draft" }));
    // A shop's first delivery adds to its menu.
    router.refresh();
  }, [id, state, href, router]);

  return <Loaded read={read}>{(view) => <Editor {...props} view={view} refresh={read.refetch} />}</Loaded>;
}

interface EditorProps extends DraftProps {
  view: DraftView;
  refresh: () => Promise<unknown>;
}

function Editor({ draftId, startsAsTransfer, view, refresh }: EditorProps): ReactNode {
  const t = useTranslations("deliveries");
  const shop = useShop();
  const toast = useToast();
  const added = useLocations().all.find(({ id }) => !FIRST_LOCATIONS.some((first) => first.id === id));
  const [editor] = useState(newId);
  const [discarding, setDiscarding] = useState(false);
  const [sendTried, setSendTried] = useState(false);
  /** The version to print, once the screen has it. */
  const [printing, setPrinting] = useState<number>();
  const element = useRef<HTMLFormElement>(null);
  const onlySaving = useRef(false);
  const printsOnceSaved = useRef(false);

  const { draft } = view;
  const state = draft?.state ?? "draft";
  const stored = formOf(view, startsAsTransfer ? (added?.id ?? SET_ASIDE) : undefined);
  const sheet = useSheet<FormLine, DraftForm, WriteInput<"saveOrSendDraft">>(`draft:${draftId}`, {
    store: "sessionStorage",
    start: { tallies: linesOf(draft?.lines ?? []), details: stored },
  });
  const save = useSheetAction(sheet, useShopAction("saveOrSendDraft"), { refresh });
  const { tallies: lines, details: form = stored } = sheet;
  const isDirty = state === "draft" && sheet.isEdited;
  const mayEdit = shop.can("staff") && state === "draft";
  const locked = !mayEdit || sheet.sent !== undefined;
  const entry = useEntry({ name: `draft:${draftId}`, sheet, skuOf: slimSku, lineOf, lists: "add", enabled: mayEdit });
  const isOvertaken = save.refusal?.code === "id_reused";
  const lacksSupplier = !form.from && form.supplier.trim() === "";
  useLeaveGuard(isDirty, t("draft.leave"));

  function input(): WriteInput<"saveOrSendDraft"> | undefined {
    const send = !onlySaving.current;
    setSendTried(send);
    if (send) printsOnceSaved.current = false;
    if (!send || !lacksSupplier)
      return { draftId, version: form.version, editor, content: contentOf(form, lines), send };
    window.scrollTo({ top: 0 });
    return undefined;
  }

  function saveOnly(thenPrint: boolean): void {
    printsOnceSaved.current = thenPrint;
    onlySaving.current = true;
    element.current?.requestSubmit();
    onlySaving.current = false;
  }

  // Paper shows the saved draft, which alone has its number and the supplier's codes.
  const isPrintable = draft !== null && !isDirty;
  const isReadyToPrint = isPrintable && printing !== undefined && draft.version >= printing;
  useEffect(() => {
    if (!isReadyToPrint) return;
    setPrinting(undefined);
    window.print();
  }, [isReadyToPrint]);

  return (
    <>
      {isPrintable && <PrintSheet order={draft} currency={view.currency} />}
      <div className={clsx("grid grid-cols-1 gap-4", isPrintable && "print:hidden")}>
        <PageHeader
          title={
            <span className="flex flex-wrap items-center gap-x-3">
              {draft?.id ?? t(form.from ? "newTransfer" : "newOrder")}
              {draft && <Badge>{t("status.draft")}</Badge>}
            </span>
          }
          description={t(form.from ? "draft.transferHelp" : "draft.orderHelp")}
          back={{ href: shop.href("/deliveries", { status: draft && "draft" }), label: t("title") }}
          actions={
            <>
              <Button
                disabled={lines.length === 0 || entry.busy || (isDirty && locked)}
                onClick={() => (isDirty ? saveOnly(true) : window.print())}
              >
                <Printer />
                {t(isDirty ? "draft.saveAndPrint" : "print")}
              </Button>
              {mayEdit && draft && (
                <Button disabled={locked} onClick={() => setDiscarding(true)}>
                  {t("draft.discard")}
                </Button>
              )}
              {mayEdit && (
                <Button disabled={locked || !isDirty || entry.busy} onClick={() => saveOnly(false)}>
                  {t("draft.save")}
                </Button>
              )}
            </>
          }
        />
        {state === "sending" && !save.pending && <Notice tone="warn">{t("draft.sending")}</Notice>}
        <fieldset disabled={locked} className="min-w-0">
          <DraftDetails
            form={form}
            showsLack={sendTried && lacksSupplier}
            onChange={(changes) => sheet.setDetails({ ...form, ...changes })}
          />
        </fieldset>
        {mayEdit && <AddLines name={draftId} entry={entry} />}
        <WriteForm
          ref={element}
          action={save}
          input={input}
          explained={isOvertaken}
          onDone={({ draft: { state: after, id, version } }) => {
            toast(t(after === "sent" ? "draft.sent" : "draft.saved", { id }));
            if (printsOnceSaved.current) setPrinting(version);
          }}
          onlyByButton
          submitLabel={t(form.from ? "draft.sendTransfer" : "draft.sendOrder")}
          disabled={!shop.can("staff") || lines.length === 0 || (!sheet.sent && !entry.isSettled)}
        >
          <fieldset disabled={!mayEdit} className="min-w-0">
            <Card>
              <DraftLines from={form.from} sheet={sheet} currency={view.currency} />
            </Card>
          </fieldset>
          <MissesAbove misses={entry.misses} />
          {isOvertaken && (
            <Notice
              tone="warn"
              action={
                <Button
                  size="sm"
                  className="text-ink"
                  onClick={() => {
                    sheet.replace(undefined);
                    save.reset();
                  }}
                >
                  {t("draft.loadTheirs")}
                </Button>
              }
            >
              {t("draft.changed")}
            </Notice>
          )}
        </WriteForm>
      </div>
      {discarding && draft && <DiscardDialog id={draft.id} draftId={draftId} onClose={() => setDiscarding(false)} />}
    </>
  );
}

function DiscardDialog({ id, draftId, onClose }: { id: string; draftId: string; onClose: () => void }): ReactNode {
  const t = useTranslations("deliveries.draft");
  const discard = useShopAction("discardDraft");
  return (
    <Dialog title={t("discardTitle", { id })} onClose={onClose}>
      <WriteForm
        action={discard}
        input={() => ({ draftId })}
        onDone={onClose}
        submitLabel={t("discard")}
        variant="danger"
        onCancel={onClose}
      />
    </Dialog>
  );
}
