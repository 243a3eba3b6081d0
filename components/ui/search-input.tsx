"use client";

import clsx from "clsx";
import { Search } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useEffectEvent, useRef, useState } from "react";
import { Input } from "./input";
import { isComposing } from "./keyboard";

const PAUSE_MS = 200;

type SearchInputProps = Omit<ComponentProps<"input">, "value" | "onChange"> & {
  label: string;
  value: string;
  /** Called after a pause in typing, and never with the half-typed letters of an input method. */
  onSearch: (text: string) => void;
  onEnter?: (text: string) => void;
};

export function SearchInput({ label, value, onSearch, onEnter, className, ...props }: SearchInputProps): ReactNode {
  // Null while the box shows `value`, which others may change.
  const [typed, setTyped] = useState<string | null>(null);
  const [composing, setComposing] = useState(false);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  const search = useEffectEvent(onSearch);
  if (typed === value && !composing) setTyped(null);

  useEffect(() => {
    if (typed === null || composing) return;
    timer.current = setTimeout(() => search(typed), PAUSE_MS);
    return () => clearTimeout(timer.current);
  }, [typed, composing]);

  return (
    <div className={clsx("relative", className)}>
      <Search className="pointer-events-none absolute top-2.5 left-2.5 size-4 text-muted" />
      <Input
        type="search"
        aria-label={label}
        placeholder={label}
        autoComplete="off"
        autoCapitalize="none"
        spellCheck={false}
        className="pl-8"
        value={typed ?? value}
        onChange={(event) => setTyped(event.target.value)}
        onCompositionStart={() => setComposing(true)}
        onCompositionEnd={() => setComposing(false)}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || isComposing(event)) return;
          clearTimeout(timer.current);
          (onEnter ?? onSearch)(event.currentTarget.value);
        }}
        {...props}
      />
    </div>
  );
}
