"use client";

import clsx from "clsx";
import { Camera, CameraOff, ScanBarcode } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { Button } from "../ui/button";
import { Input } from "../ui/input";
import { isComposing } from "../ui/keyboard";
import { CameraView } from "./camera-view";
import { useStrayScans } from "./use-stray-scans";

interface ScanFieldProps {
  label?: string;
  /** Called once per scan, with trimmed text that is never empty. Scans can come faster than a look-up answers. */
  onScan: (text: string) => void;
  disabled?: boolean;
  className?: string;
}

/** Takes a barcode or SKU code from a keyboard scanner, from typing or from the camera. Show one at a time. */
export function ScanField({ label, onScan, disabled, className }: ScanFieldProps): ReactNode {
  const t = useTranslations("scan");
  const input = useRef<HTMLInputElement>(null);
  const [filming, setFilming] = useState(false);
  useStrayScans(input, (text) => disabled || onScan(text));

  return (
    <div className={clsx("grid gap-2", className)}>
      <div className="flex gap-2">
        <div className="relative min-w-0 flex-1">
          <ScanBarcode className="pointer-events-none absolute top-2.5 left-2.5 size-4 text-muted" />
          <Input
            ref={input}
            aria-label={label ?? t("label")}
            placeholder={label ?? t("label")}
            autoComplete="off"
            autoCapitalize="none"
            autoCorrect="off"
            spellCheck={false}
            enterKeyHint="enter"
            disabled={disabled}
            className="pl-8"
            onKeyDown={(event) => {
              const text = event.currentTarget.value.trim();
              // Some scanners end with Tab.
              const ends = event.key === "Enter" || (event.key === "Tab" && !event.shiftKey && text !== "");
              if (!ends || isComposing(event)) return;
              event.preventDefault();
              event.currentTarget.value = "";
              if (text) onScan(text);
            }}
          />
        </div>
        <Button
          aria-label={t(filming ? "stopCamera" : "useCamera")}
          title={t(filming ? "stopCamera" : "useCamera")}
          disabled={disabled}
          onClick={() => setFilming(!filming)}
        >
          {filming ? <CameraOff /> : <Camera />}
        </Button>
      </div>
      {filming && <CameraView onScan={(text) => disabled || onScan(text)} />}
    </div>
  );
}
