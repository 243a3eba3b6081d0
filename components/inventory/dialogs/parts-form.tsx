import { Trash2 } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useRef, useState } from "react";
import { useShopAction } from "@/components/data/use-action";
import type { WriteInput } from "@/components/data/use-cases";
import { WriteForm } from "@/components/data/write-form";
import { SkuName } from "@/components/deliveries/parts";
import { lookUp } from "@/components/lines/look-up";
import { QuantityInput } from "@/components/lines/quantity-input";
import { slimSku } from "@/components/lines/use-entry";
import { useShop } from "@/components/shell/shop";
import { SkuField } from "@/components/sku/sku-field";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { MAX_PARTS } from "@/lib/stock/limits";
import { unitsIn } from "@/lib/stock/numbers/counts";
import { bundlesMade, type StoredPart } from "@/lib/stock/records/bundle";
import type { InventorySku } from "@/lib/stock/views/inventory";
import type { LinkedSku } from "@/lib/stock/views/sku-history";

/** Its quantity is as typed. */
type PartRow = Omit<LinkedSku, "quantity"> & { quantity: string };

interface PartsFormProps {
  sku: InventorySku;
  parts: LinkedSku[];
  onClose: () => void;
}

export function PartsForm({ sku, parts, onClose }: PartsFormProps): ReactNode {
  const t = useTranslations("sku.bundle");
  const shop = useShop();
  const toast = useToast();
  const define = useShopAction("defineSku");
  const form = useRef<HTMLFormElement>(null);
  const [rows, setRows] = useState(() => parts.map((part): PartRow => ({ ...part, quantity: `${part.quantity}` })));
  const [added, setAdded] = useState(0);
  const [lookUps, setLookUps] = useState(0);
  const [problem, setProblem] = useState<string>();
  const { code } = sku;

  async function findPart(text: string): Promise<PartRow | string> {
    const found = await lookUp(shop.id, [text]);
    if (!found.ok) return t("problem.unchecked", { code: text });
    const line = found.find(text);
    if (!line) return t("problem.unknown", { code: text });
    const part = slimSku(line.sku);
    if (part.key === sku.key) return t("problem.itself", { code });
    if (line.sku.archived) return t("problem.archived", { code: part.code });
    if (line.sku.bundle) return t("problem.bundle", { code: part.code });
    if (rows.some(({ key }) => key === part.key)) return t("problem.listed", { code: part.code });
    if (rows.length >= MAX_PARTS) return t("problem.full", { max: MAX_PARTS });
    return { ...part, available: line.stock.available, quantity: `${line.units}` };
  }

  async function add(typed: string): Promise<void> {
    if (!typed.trim()) return;
    setLookUps((count) => count + 1);
    const part = await findPart(typed.trim());
    setLookUps((count) => count - 1);
    if (typeof part === "string") return setProblem(part);
    change((listed) => [...listed.filter(({ key }) => key !== part.key), part]);
    setAdded((count) => count + 1);
  }

  function change(update: (listed: PartRow[]) => PartRow[]): void {
    setRows(update);
    setProblem(undefined);
    define.reset();
  }

  /** A code that is still in the field joins the list, where its quantity can be seen before anything is saved. */
  function input({ part = "" }: Record<string, string>): WriteInput<"defineSku"> | undefined {
    if (part.trim()) return void add(part);
    if (rows.length === 0) return void setProblem(t("problem.none"));
    const listed = rows.map((row) => ({ sku: row.code, quantity: unitsIn(row.quantity) }));
    return { code, parts: listed, preorder: sku.mysql.preorder ? null : undefined };
  }

  return (
    <WriteForm
      ref={form}
      action={define}
      input={input}
      onDone={() => {
        toast(t("saved", { code }));
        onClose();
      }}
      submitLabel={t("save")}
      disabled={lookUps > 0}
      onlyByButton
      onCancel={onClose}
    >
      <div className="grid grid-cols-[1fr_auto] items-start gap-2">
        <SkuField key={added} name="part" label={t("add")} withoutBundles autoFocus onPick={add} />
        <Button className="mt-[25px]" onClick={() => add(`${new FormData(form.current ?? undefined).get("part")}`)}>
          {t("addIt")}
        </Button>
      </div>
      {problem && <Notice tone="bad">{problem}</Notice>}
      {rows.length > 0 && <PartRows rows={rows} onChange={(changed) => change(() => changed)} />}
      <Preview rows={rows} />
      {sku.bundle && <p className="text-[13px] text-muted">{t("ordersKeep")}</p>}
      {sku.mysql.preorder && <Notice tone="warn">{t("endsPreorders", { code })}</Notice>}
    </WriteForm>
  );
}

function PartRows({ rows, onChange }: { rows: PartRow[]; onChange: (rows: PartRow[]) => void }): ReactNode {
  const t = useTranslations("sku");
  return (
    <div className="rounded-lg border">
      <div className="flex justify-between gap-3 py-2 pr-14 pl-3 font-medium text-muted text-xs">
        <span>{t("bundle.part")}</span>
        <span>{t("bundle.inOne")}</span>
      </div>
      <ul>
        {rows.map((row) => (
          <li key={row.key} className="grid grid-cols-[1fr_4.5rem_auto] items-center gap-2 border-t px-3 py-1.5">
            <div>
              <SkuName
                sku={row.code}
                name={`${t("availableCount", { count: row.available })} · ${row.name}`}
                linked={false}
              />
            </div>
            <QuantityInput
              aria-label={t("bundle.quantityOf", { code: row.code })}
              required
              value={row.quantity}
              onChange={({ target }) => onChange(rows.with(rows.indexOf(row), { ...row, quantity: target.value }))}
            />
            <Button
              variant="ghost"
              size="icon"
              aria-label={t("bundle.remove", { code: row.code })}
              onClick={() => onChange(rows.filter((other) => other !== row))}
            >
              <Trash2 />
            </Button>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Preview({ rows }: { rows: PartRow[] }): ReactNode {
  const t = useTranslations("sku.bundle");
  const parts = rows.map(({ code, quantity }): StoredPart => [code, unitsIn(quantity)]);
  if (parts.length === 0 || parts.some(([, quantity]) => quantity < 1)) return null;
  return (
    <Notice>
      {t(
        "preview",
        bundlesMade(parts, (code) => rows.find((row) => row.code === code)?.available),
      )}
    </Notice>
  );
}
