import { Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useWording } from "@/components/wording/use-wording";
import { MAX_NOTE_CHARACTERS } from "@/lib/stock/limits";
import { REASONS, type Reason } from "@/lib/stock/records/ledger";
import { countCellKey } from "../grid/cells";
import { concernOf } from "./concerns";
import type { Counting } from "./use-counting";

export function SaveBar({ counting }: { counting: Counting }): ReactNode {
  const t = useTranslations("inventory.save");
  const wording = useWording();
  const { history, save, dispatch } = counting;
  const unusual = [...history.drafts.values()].filter((draft) => concernOf(draft)?.kind === "unusual");
  const confirmAll = (): void =>
    dispatch({ type: "answer", drafts: unusual.map((draft) => ({ ...draft, confirmed: true })) });
  return (
    <Docked>
      <section
        aria-label={t("bar")}
        className="pointer-events-auto grid animate-appear gap-2 rounded-xl border border-line-strong bg-surface p-2.5 shadow-float"
      >
        {save.failure && (
          <Notice tone="bad">
            <div className="flex flex-wrap justify-between gap-x-3">
              {save.failure}
              {unusual.length > 1 && (
                <button type="button" className="font-semibold underline" onClick={confirmAll}>
                  {t("confirmAll", { count: unusual.length })}
                </button>
              )}
            </div>
          </Notice>
        )}
        <div className="flex flex-wrap items-center gap-2">
          <div className="flex items-center gap-1 max-md:w-full md:mr-auto">
            <button type="button" className="link mr-auto px-1.5 font-semibold" onClick={counting.reviewDrafts}>
              {t("unsaved", { count: history.drafts.size })}
            </button>
            <Button variant="ghost" size="sm" onClick={() => dispatch({ type: "undo" })}>
              <Undo2 />
              {t("undo")}
            </Button>
            <Button variant="ghost" size="sm" onClick={counting.discard}>
              {t("discard")}
            </Button>
          </div>
          <Select
            aria-label={t("reason")}
            className="w-34"
            value={save.reason}
            onChange={(event) => save.setReason(event.target.value as Reason)}
          >
            {REASONS.map((reason) => (
              <option key={reason} value={reason}>
                {wording.reason(reason)}
              </option>
            ))}
          </Select>
          <Input
            aria-label={t("note")}
            placeholder={t("note")}
            className="max-w-64 flex-1 basis-0"
            maxLength={MAX_NOTE_CHARACTERS}
            value={save.note}
            onChange={(event) => save.setNote(event.target.value)}
          />
          <Button variant="primary" className="max-md:ml-auto" busy={save.saving} onClick={save.run}>
            {t("save")}
          </Button>
        </div>
      </section>
    </Docked>
  );
}

/** At the foot of the window, where no row that comes or goes can move it. The page keeps as much room clear. */
function Docked({ children }: { children: ReactNode }): ReactNode {
  const room = useRef<HTMLDivElement>(null);
  const dock = useRef<HTMLDivElement>(null);

  useLayoutEffect(() => {
    const page = document.documentElement.style;
    const observer = new ResizeObserver(() => {
      if (!room.current || !dock.current) return;
      page.scrollPaddingBottom = room.current.style.height = `${dock.current.offsetHeight}px`;
      const focused = document.activeElement;
      if (countCellKey(focused) !== undefined) focused?.closest("tr")?.scrollIntoView({ block: "nearest" });
    });
    if (dock.current) observer.observe(dock.current);
    return () => {
      observer.disconnect();
      page.scrollPaddingBottom = "";
    };
  }, []);

  return (
    <div ref={room}>
      <div
        ref={dock}
        className="pointer-events-none fixed inset-x-0 bottom-0 z-20 mx-auto max-w-7xl p-3 sm:px-6 lg:left-56 lg:px-8"
      >
        {children}
      </div>
    </div>
  );
}
