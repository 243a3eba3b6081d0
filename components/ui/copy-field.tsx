import { Check, Copy } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "./button";

interface CopyFieldProps {
  label: string;
  text: string;
  autoFocus?: boolean;
}

/** Text to take elsewhere, such as a key or a link. */
export function CopyField({ label, text, autoFocus }: CopyFieldProps): ReactNode {
  const t = useTranslations("common");
  const code = useRef<HTMLElement>(null);
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
    } catch {
      // A page served over plain HTTP has no clipboard, so the text is selected for the keyboard's own copy.
      if (code.current) getSelection()?.selectAllChildren(code.current);
    }
  }

  return (
    <fieldset className="min-w-0">
      <legend className="mb-1.5 font-medium text-[13px]">{label}</legend>
      <div className="flex items-start gap-2 rounded-md border bg-sunken p-2 pl-3">
        <code ref={code} className="wrap-anywhere min-w-0 flex-1 select-all py-1 font-mono text-[13px]">
          {text}
        </code>
        <Button size="sm" autoFocus={autoFocus} onClick={copy} onBlur={() => setCopied(false)}>
          {copied ? <Check /> : <Copy />}
          <span aria-live="polite">{t(copied ? "copied" : "copy")}</span>
        </Button>
      </div>
    </fieldset>
  );
}
