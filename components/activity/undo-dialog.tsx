import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useShopAction } from "@/components/data/use-action";
import { useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { useLocations } from "@/components/locations/use-locations";
import { LineList } from "@/components/orders/line-list";
import { OrderLink } from "@/components/shell/links";
import { Button } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Checkbox } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useTimeFormat } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { useWording } from "@/components/wording/use-wording";
import { MAIN } from "@/lib/stock/records/location";
import type { UndoLine, UndoPreview } from "@/lib/stock/views/undo";

interface UndoProps {
  step: string;
  onUndone?: (left: number) => void;
  onClose: () => void;
}

/** Shows what undoing a count, a move or an import would do to the stock, and then does it. */
export function UndoDialog({ step, onUndone, onClose }: UndoProps): ReactNode {
  const t = useTranslations("activity.undo");
  const [wording, formatTime] = [useWording(), useTimeFormat()];
  const read = useRead("undo", { step }, { fleeting: true });
  const { data } = read;
  return (
    <Dialog
      size="md"
      title={t("title", { what: data?.what ?? "change", file: data?.file ?? "" })}
      description={data && t("made", { who: wording.actor(data.actor), at: formatTime(data.at) })}
      onClose={onClose}
    >
      {/* As of an import that set only details. */}
      {read.refusal?.code === "not_found" ? (
        <Notice>{t("nothing")}</Notice>
      ) : (
        <Loaded read={read}>{(preview) => <UndoForm {...{ step, preview, onUndone, onClose }} />}</Loaded>
      )}
    </Dialog>
  );
}

function UndoForm({ step, preview, onUndone, onClose }: UndoProps & { preview: UndoPreview }): ReactNode {
  const t = useTranslations("activity.undo");
  const root = useTranslations();
  const toast = useToast();
  const { what, units, possible, lines, lineCount, waitAgain, wasUndone, created } = preview;
  const undo = useShopAction("undoChange", { about: possible });
  const isShort = possible < units;
  const isStuck = possible === 0 && (units > 0 || created === 0);
  const details = (
    <>
      {units === 0 ? (
        <Notice>{t(wasUndone ? "done" : "nothing")}</Notice>
      ) : (
        <p>{t(wasUndone ? "rest" : "help", { what })}</p>
      )}
      {lines.length > 0 && <Lines lines={lines} />}
      {lineCount > lines.length && <p className="text-muted">{t("moreLines", { count: lineCount - lines.length })}</p>}
      {waitAgain.length > 0 && (
        <Notice tone="warn">
          <LineList lines={waitAgain.map((line) => root("orders.undo.waitAgain", { ...line }))} isStacked />
        </Notice>
      )}
      {isShort && <Notice tone="warn">{t(possible > 0 ? "short" : "stuck", { possible, units })}</Notice>}
    </>
  );
  if (isStuck && !undo.unanswered && !undo.pending) {
    return (
      <div className="grid gap-4">
        {details}
        <DialogFooter>
          <Button onClick={onClose}>{t("close")}</Button>
        </DialogFooter>
      </div>
    );
  }
  return (
    <WriteForm
      action={undo}
      input={(fields) => ({ step, partly: isShort, archive: "archive" in fields })}
      onDone={({ left }) => {
        toast(left > 0 ? t("partlyUndone", { left }) : t("undone"));
        onUndone?.(left);
        onClose();
      }}
      submitLabel={isShort ? t("asFar", { possible }) : units === 0 ? t("archiveOnly") : t("submit")}
      onCancel={onClose}
    >
      {details}
      {created > 0 && <Checkbox name="archive" defaultChecked label={t("archive", { count: created })} />}
    </WriteForm>
  );
}

function Lines({ lines }: { lines: UndoLine[] }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { nameOf, several } = useLocations();
  const withPlace = several || lines.some(({ from = MAIN, to = MAIN }) => from !== MAIN || to !== MAIN);
  return (
    <div className="-mx-1 grid max-h-80 rounded-lg border">
      <Table label={t("activity.undo.lines")}>
        <thead>
          <tr>
            <Th>{t("stock.sku")}</Th>
            {withPlace && <Th>{t("stock.location")}</Th>}
            <Th numeric>{t("activity.undo.change")}</Th>
          </tr>
        </thead>
        <tbody>
          {lines.map((line, index) => {
            const { from, to, units, possible } = line;
            const signed = (count: number): string =>
              `${(from && to) || count === 0 ? "" : from ? "−" : "+"}${format.number(count)}`;
            return (
              <Tr key={index}>
                <Td className="wrap-anywhere py-2">
                  <span className="font-medium">{line.sku}</span> <span className="text-muted">{line.name}</span>
                  <Obstacle line={line} />
                </Td>
                {withPlace && <Td>{[from, to].flatMap((id) => (id ? nameOf(id) : [])).join(" → ")}</Td>}
                <Td numeric className="font-medium">
                  {signed(possible)}
                  {possible < units && (
                    <p className="font-normal text-muted text-xs">{t("activity.undo.of", { units })}</p>
                  )}
                </Td>
              </Tr>
            );
          })}
        </tbody>
      </Table>
    </div>
  );
}

function Obstacle({ line: { problem } }: { line: UndoLine }): ReactNode {
  const t = useTranslations("activity.undo");
  const { nameOf } = useLocations();
  if (!problem) return null;
  return (
    <p className="text-warn text-xs">
      {problem.code === "location_short" && t("gone", { location: nameOf(problem.location), units: problem.units })}
      {problem.code === "sku_not_found" && t("archived")}
      {problem.code === "sku_is_bundle" && t("bundle")}
      {problem.code === "below_pending" && (
        <>
          {t("pending", { pending: problem.pending, orders: problem.orders?.length ?? 0 })}
          {problem.orders?.map((id) => (
            <span key={id} className="ml-1.5">
              <OrderLink id={id} />
            </span>
          ))}
        </>
      )}
    </p>
  );
}
