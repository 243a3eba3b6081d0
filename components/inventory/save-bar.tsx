import { Undo2 } from "lucide-react";
import { useTranslations } from "next-intl";
import type { Dispatch, ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { Input, Select } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { useWording } from "@/components/wording/use-wording";
import { REASONS, type Reason } from "@/lib/stock/ledger";
import { MAX_NOTE_CHARACTERS } from "@/lib/stock/limits";
import type { DraftAction } from "./drafts";
import type { Save } from "./use-save";

interface SaveBarProps {
  count: number;
  save: Save;
  dispatch: Dispatch<DraftAction>;
  onReview: () => void;
}

export function SaveBar({ count, save, dispatch, onReview }: SaveBarProps): ReactNode {
  const t = useTranslations("inventory.save");
  const wording = useWording();
  return (
    <section
      aria-label={t("bar")}
      className="sticky bottom-3 z-20 grid animate-appear gap-2 rounded-xl border border-line-strong bg-surface p-2.5 shadow-float"
    >
      {save.failure && <Notice tone="bad">{save.failure}</Notice>}
      <div className="flex flex-wrap items-center gap-2">
        <div className="flex items-center gap-1 max-md:w-full md:mr-auto">
          <button type="button" className="link mr-auto px-1.5 font-semibold" onClick={onReview}>
            {t("unsaved", { count })}
          </button>
          <Button variant="ghost" size="sm" onClick={() => dispatch({ type: "undo" })}>
            <Undo2 />
            {t("undo")}
          </Button>
          <Button variant="ghost" size="sm" onClick={() => dispatch({ type: "discard" })}>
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
        <Button variant="primary" busy={save.saving} onClick={save.run}>
          {t("save")}
        </Button>
      </div>
    </section>
  );
}
