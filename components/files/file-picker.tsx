import clsx from "clsx";
import { FileUp } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import { MAX_FILE_BYTES, MAX_FILE_ROWS, MEGABYTE } from "@/lib/stock/limits";

interface FileButtonProps {
  label: string;
  variant?: "primary";
  disabled?: boolean;
  onFile: (file: File) => void;
}

export function FileButton({ label, variant, disabled, onFile }: FileButtonProps): ReactNode {
  const className =
    "relative cursor-pointer outline-accent outline-offset-1 has-disabled:opacity-50 has-focus-visible:outline-2";

  function take(input: HTMLInputElement | null): void {
    const file = input?.files?.[0];
    if (!file) return;
    // Otherwise choosing the same file again, once mended, would be no change.
    input.value = "";
    onFile(file);
  }

  return (
    <label className={buttonClass({ variant, className })}>
      {label}
      <input
        type="file"
        accept=".csv,.tsv,.txt,.xlsx"
        className="sr-only"
        disabled={disabled}
        // A file may have been chosen before the page's script had loaded.
        ref={take}
        onChange={({ target }) => take(target)}
      />
    </label>
  );
}

export function FileDrop({ onFile }: { onFile: (file: File) => void }): ReactNode {
  const t = useTranslations("files.drop");
  const [isOver, setOver] = useState(false);
  return (
    <Card
      className={clsx("border-dashed", isOver ? "border-accent" : "border-line-strong")}
      onDragOver={(event) => {
        event.preventDefault();
        setOver(true);
      }}
      onDragLeave={() => setOver(false)}
      onDrop={(event) => {
        event.preventDefault();
        setOver(false);
        const [file] = event.dataTransfer.files;
        if (file) onFile(file);
      }}
    >
      <EmptyState
        icon={FileUp}
        title={t("title")}
        description={t("hint", { megabytes: MAX_FILE_BYTES / MEGABYTE, rows: MAX_FILE_ROWS })}
      >
        <FileButton label={t("choose")} variant="primary" onFile={onFile} />
      </EmptyState>
    </Card>
  );
}
