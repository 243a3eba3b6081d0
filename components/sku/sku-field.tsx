import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useId, useState } from "react";
import { useRead } from "@/components/data/use-read";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { skuKey } from "@/lib/stock/sku";
import type { InventoryPage, InventorySku } from "@/lib/stock/views/inventory";

const PAUSE_MS = 200;

interface SkuFieldProps {
  name: string;
  label: ReactNode;
  autoFocus?: boolean;
}

/** Takes a SKU's code, and suggests codes by any part of a code or name. */
export function SkuField({ label, ...props }: SkuFieldProps): ReactNode {
  const t = useTranslations("sku");
  const listId = useId();
  const [text, setText] = useState("");
  const [q, setQ] = useState("");
  const skus = useRead<InventoryPage>("inventory", { q }).data?.stored.skus ?? [];
  const chosen = skus.find(({ key }) => key === skuKey(text));

  useEffect(() => {
    const timer = setTimeout(() => setQ(text.trim()), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);

  function describe({ productName, name, mysql }: InventorySku): string {
    return [productName, name, t("availableCount", { count: mysql.available })].filter(Boolean).join(" · ");
  }

  return (
    <div className="min-w-0">
      <Field label={label} hint={chosen && describe(chosen)}>
        <Input
          list={listId}
          required
          autoComplete="off"
          autoCapitalize="none"
          spellCheck={false}
          placeholder={t("pick")}
          value={text}
          onChange={(event) => setText(event.target.value)}
          {...props}
        />
      </Field>
      <datalist id={listId}>
        {skus.map((sku) => (
          <option key={sku.key} value={sku.code} label={describe(sku)} />
        ))}
      </datalist>
    </div>
  );
}
