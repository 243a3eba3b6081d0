import clsx from "clsx";
import { useTranslations } from "next-intl";
import { Popover } from "radix-ui";
import { type KeyboardEvent, type ReactNode, useEffect, useId, useState } from "react";
import { useRead } from "@/components/data/use-read";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { isComposing } from "@/components/ui/keyboard";
import { preorderable } from "@/lib/stock/records/preorder";
import { namesOf, skuKey } from "@/lib/stock/records/sku";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { useHasMatches } from "./use-has-matches";

const PAUSE_MS = 200;
const MAX_SUGGESTIONS = 6;

interface SkuFieldProps {
  name: string;
  label: ReactNode;
  autoFocus?: boolean;
  placeholder?: string;
  className?: string;
  withoutBundles?: boolean;
  /** Takes a suggestion, or the text at Enter, at once. The field is then not required. */
  onPick?: (text: string) => void;
}

/** Takes a SKU's code, and suggests what the inventory's search finds. A `datalist` would filter that again by itself. */
export function SkuField({ label, className, withoutBundles, onPick, ...props }: SkuFieldProps): ReactNode {
  const t = useTranslations("sku");
  const listId = useId();
  const [text, setText] = useState("");
  const [q, setQ] = useState("");
  // -1 while the list shows and no suggestion is marked, and null while it is put away.
  const [marked, setMarked] = useState<number | null>(null);
  const read = useRead("inventory", { q });
  const skus = read.data?.stored.skus ?? [];
  const chosen = skus.find((sku) => namesOf(sku).includes(skuKey(text)));
  const isArchived = useHasMatches("archived", read.data !== undefined && !read.outdated && skus.length === 0 && q);
  const offered = skus.filter(({ bundle }) => !(withoutBundles && bundle));
  const suggestions = chosen ? [] : offered.slice(0, MAX_SUGGESTIONS);
  const pick = onPick ?? setText;
  const open = marked !== null && suggestions.length > 0;
  const active = open ? suggestions[marked] : undefined;

  useEffect(() => {
    const timer = setTimeout(() => setQ(text.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  function describe({ productName, name, mysql, bundle }: InventorySku): string {
    const available = t("availableCount", { count: (bundle ?? mysql).available });
    const room = preorderable(mysql) > 0 && t("preorder.toPreorder", { units: preorderable(mysql) });
    return [productName, name, bundle && t("bundle.badge"), available, room].filter(Boolean).join(" · ");
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (isComposing(event)) return;
    if (event.key === "ArrowDown") setMarked(Math.min((marked ?? -1) + 1, suggestions.length - 1));
    else if (event.key === "ArrowUp") setMarked(Math.max((marked ?? 0) - 1, -1));
    else if (event.key === "Enter" && active) pick(active.code);
    else if (event.key === "Enter" && onPick) onPick(text);
    else return;
    event.preventDefault();
  }

  return (
    <Popover.Root open={open} onOpenChange={() => setMarked(null)}>
      <Popover.Anchor className="min-w-0">
        <Field label={label} className={className} hint={chosen ? describe(chosen) : isArchived && t("onlyArchived")}>
          <Input
            role="combobox"
            aria-autocomplete="list"
            aria-expanded={open}
            aria-controls={open ? listId : undefined}
            aria-activedescendant={active && `${listId}-${marked}`}
            required={!onPick}
            autoComplete="off"
            autoCapitalize="none"
            spellCheck={false}
            placeholder={t("pick")}
            value={text}
            onChange={(event) => {
              setText(event.target.value);
              setMarked(-1);
            }}
            onClick={() => setMarked(-1)}
            onBlur={() => setMarked(null)}
            onKeyDown={onKeyDown}
            {...props}
          />
        </Field>
      </Popover.Anchor>
      <Popover.Portal>
        <Popover.Content
          id={listId}
          role="listbox"
          aria-label={t("suggestions")}
          align="start"
          sideOffset={4}
          collisionPadding={8}
          // The focus stays in the field, whose own events open and close the list.
          onOpenAutoFocus={prevent}
          onCloseAutoFocus={prevent}
          onInteractOutside={prevent}
          onMouseDown={prevent}
          className="z-50 w-(--radix-popover-trigger-width) min-w-64 rounded-lg border bg-surface p-1 shadow-float"
        >
          {suggestions.map((sku, index) => (
            <button
              key={sku.key}
              id={`${listId}-${index}`}
              type="button"
              role="option"
              tabIndex={-1}
              aria-selected={sku === active}
              onClick={() => pick(sku.code)}
              className={clsx(
                "grid w-full rounded-md px-2 py-1 text-left hover:bg-ink/8",
                sku === active && "bg-ink/8",
              )}
            >
              <span className="truncate font-mono text-[12.5px]">{sku.code}</span>
              <span className="truncate text-muted text-xs">{describe(sku)}</span>
            </button>
          ))}
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

function prevent(event: { preventDefault: () => void }): void {
  event.preventDefault();
}
