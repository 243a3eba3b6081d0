import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import { useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { Dialog } from "@/components/ui/dialog";
import { RadioCard } from "@/components/ui/radio-card";
import { SearchInput } from "@/components/ui/search-input";
import { useToast } from "@/components/ui/toast";
import { firstOf } from "@/components/wording/first-of";
import { MAX_NAME_CHARACTERS } from "@/lib/stock/limits";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { groupBy } from "@/lib/util/group-by";

const PRODUCTS_SHOWN = 5;
const CODES_SHOWN = 3;

interface Choice {
  name: string;
  help: string;
  /** Absent for a new product. */
  productId?: string;
}

/** Moves a SKU to a product that a search finds, or to a new one with the name that was typed. */
export function ChangeProductDialog({ sku, onClose }: { sku: InventorySku; onClose: () => void }): ReactNode {
  const t = useTranslations("inventory.changeProduct");
  const toast = useToast();
  const action = useShopAction("editSku");
  const [q, setQ] = useState("");
  const [chosen, setChosen] = useState<Choice>();
  const found = useRead("inventory", { q }, { held: true }).data?.stored.skus ?? [];
  const others = found.filter(({ productId }) => productId !== sku.productId);
  const choices = [...groupBy(others, ({ productId }) => productId)].slice(0, PRODUCTS_SHOWN).map(
    ([productId, skus]): Choice => ({
      productId,
      name: skus[0]?.productName ?? "",
      help: firstOf(
        skus.map(({ code }) => code),
        CODES_SHOWN,
      ).join(", "),
    }),
  );
  if (q.trim()) choices.push({ name: q.trim(), help: t("new") });

  function search(text: string): void {
    setQ(text);
    setChosen(undefined);
  }

  return (
    <Dialog
      title={t("title", { code: sku.code })}
      description={t("description", { product: sku.productName })}
      onClose={onClose}
    >
      <WriteForm
        action={action}
        input={() =>
          chosen && {
            code: sku.code,
            productId: chosen.productId,
            newProduct: chosen.productId ? undefined : chosen.name,
          }
        }
        onDone={() => {
          toast(t("done", { code: sku.code, product: chosen?.name ?? "" }));
          onClose();
        }}
        disabled={!chosen}
        onlyByButton
        submitLabel={t("move")}
        onCancel={onClose}
      >
        <SearchInput label={t("search")} value={q} onSearch={search} maxLength={MAX_NAME_CHARACTERS} />
        <div role="radiogroup" aria-label={t("products")} className="wrap-anywhere grid gap-2 empty:hidden">
          {choices.map((choice) => (
            <RadioCard
              key={choice.productId ?? ""}
              name="product"
              label={choice.name}
              help={choice.help}
              checked={chosen !== undefined && chosen.productId === choice.productId}
              onChange={() => setChosen(choice)}
            />
          ))}
        </div>
      </WriteForm>
    </Dialog>
  );
}
