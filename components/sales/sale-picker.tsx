import { Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from "react";
import { useRead } from "@/components/data/use-read";
import { Button } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { isComposing } from "@/components/ui/keyboard";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import { skuKey } from "@/lib/stock/records/sku";
import type { SaleChoice } from "@/lib/stock/views/sales";

const PAUSE_MS = 200;
const MAX_SINGLE_SKUS = 8;

export type Chosen = SaleChoice & { productName: string };

interface SalePickerProps {
  /** Offers the first products before anything is typed. */
  suggests: boolean;
  error?: ReactNode;
  onAdd: (skus: Chosen[]) => void;
}

/** Finds a whole product, or one SKU of it. */
export function SalePicker({ suggests, error, onAdd }: SalePickerProps): ReactNode {
  const t = useTranslations("sales.schedule");
  const input = useRef<HTMLInputElement>(null);
  const [text, setText] = useState("");
  const [q, setQ] = useState("");
  const read = useRead("sale-choices", { q });
  const products = read.data?.products ?? [];
  const isCurrent = read.data !== undefined && !read.outdated && q === text.trim();
  const open = suggests || text.trim() !== "";

  useEffect(() => {
    const timer = setTimeout(() => setQ(text.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  function add(productName: string, skus: SaleChoice[]): void {
    onAdd(skus.map((sku) => ({ ...sku, productName })));
    setText("");
    input.current?.focus();
  }

  /** Enter takes what the text can only mean, and never sends the form. */
  function onKeyDown(event: KeyboardEvent): void {
    if (event.key !== "Enter" || isComposing(event)) return;
    event.preventDefault();
    if (!isCurrent || q === "") return;
    const isTyped = ({ code }: SaleChoice): boolean => skuKey(code) === skuKey(q);
    const exact = products.find(({ matches }) => matches.some(isTyped));
    const [only, other] = products;
    if (exact) add(exact.name, exact.matches.filter(isTyped));
    else if (only && !other && only.all) add(only.name, only.matches.length === 1 ? only.matches : only.all);
  }

  return (
    <div className="grid grid-cols-1 gap-2">
      <Field label={t("find")} error={error}>
        <Input
          ref={input}
          type="search"
          autoComplete="off"
          maxLength={MAX_NAME_CHARACTERS}
          placeholder={t("findHint")}
          value={text}
          onChange={(event) => setText(event.target.value)}
          onKeyDown={onKeyDown}
        />
      </Field>
      <RefusalNotice refusal={read.refusal} />
      {open && isCurrent && products.length === 0 && (
        <p className="text-[13px] text-muted">{t(q ? "noMatch" : "noProducts")}</p>
      )}
      {open && products.length > 0 && (
        <ul aria-label={t("matches")} aria-busy={!isCurrent} className="divide-y rounded-lg border">
          {products.map(({ id, name, all, matches }) => (
            <li key={id} className="grid grid-cols-1 gap-1 px-3 py-2">
              <div className="flex items-center justify-between gap-3">
                <span className="wrap-anywhere font-medium">{name}</span>
                {all && (
                  <Button size="sm" className="shrink-0" onClick={() => add(name, all)}>
                    <Plus />
                    {t("addProduct", { count: all.length })}
                    <span className="sr-only">{name}</span>
                  </Button>
                )}
              </div>
              {all?.length !== 1 && (
                <div className="flex flex-wrap gap-x-3 gap-y-1 text-xs">
                  {matches.slice(0, MAX_SINGLE_SKUS).map((sku) => (
                    <button
                      key={sku.code}
                      type="button"
                      className="link wrap-anywhere py-1 text-left font-mono"
                      aria-label={t("addSku", { sku: sku.code })}
                      onClick={() => add(name, [sku])}
                    >
                      {sku.code}
                    </button>
                  ))}
                </div>
              )}
            </li>
          ))}
        </ul>
      )}
    </div>
  );
}
