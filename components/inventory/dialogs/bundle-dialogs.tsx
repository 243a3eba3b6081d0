import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useShopAction } from "@/components/data/use-action";
import { useRead } from "@/components/data/use-read";
import { WriteForm } from "@/components/data/write-form";
import { ShopLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { Dialog, DialogFooter } from "@/components/ui/dialog";
import { Notice } from "@/components/ui/notice";
import { useToast } from "@/components/ui/toast";
import { firstOf } from "@/components/wording/first-of";
import { unitsByLocation } from "@/lib/stock/records/location";
import { stillWaiting } from "@/lib/stock/records/preorder";
import type { InventorySku } from "@/lib/stock/views/inventory";
import { sumOf } from "@/lib/util/sum-of";
import { PartsForm } from "./parts-form";

const BUNDLES_NAMED = 5;

interface BundleDialogProps {
  sku: InventorySku;
  onClose: () => void;
}

export function PartsDialog({ sku, onClose }: BundleDialogProps): ReactNode {
  const t = useTranslations();
  const { code, mysql } = sku;
  const read = useRead("sku-links", { code }, { held: true, fleeting: true });
  const units = sumOf([...unitsByLocation(mysql).values()], (held) => held);
  const hasStock = units + (mysql.incoming ?? 0) + stillWaiting(mysql) > 0;
  return (
    <Dialog
      size="md"
      title={t(sku.bundle ? "sku.bundle.partsOf" : "sku.bundle.make", { code })}
      description={t("sku.bundle.help")}
      onClose={onClose}
    >
      <Loaded read={read}>
        {({ parts, bundles }) => {
          if (bundles.length > 0) {
            const named = firstOf(
              bundles.map((bundle) => bundle.code),
              BUNDLES_NAMED,
            ).join(t("refusals.comma"));
            return <Notice tone="warn">{t("sku.bundle.isPart", { code, bundles: named })}</Notice>;
          }
          if (hasStock) return <HasStock sku={sku} units={units} onClose={onClose} />;
          // The first answer may be one that was kept from before someone changed the parts.
          const recipe = JSON.stringify(parts.map(({ key, quantity }) => [key, quantity]));
          return <PartsForm key={recipe} sku={sku} parts={parts} onClose={onClose} />;
        }}
      </Loaded>
    </Dialog>
  );
}

/** What must be done first, in the order in which it can be. */
function HasStock({ sku: { code, mysql }, units, onClose }: BundleDialogProps & { units: number }): ReactNode {
  const t = useTranslations("sku.bundle.hasStock");
  const root = useTranslations();
  const { href } = useShop();
  const steps = [
    { name: "waiting", count: stillWaiting(mysql), path: "/orders", status: "waiting" },
    { name: "pending", count: mysql.actual - mysql.available, path: "/orders", status: "open" },
    { name: "incoming", count: mysql.incoming ?? 0, path: "/deliveries", status: undefined },
  ] as const;
  return (
    <>
      <Notice tone="warn">
        <p className="font-medium">{t("title", { code })}</p>
        <ul className="mt-1 grid list-disc gap-1 pl-4">
          {steps.map(
            ({ name, count, path, status }) =>
              count > 0 && (
                <li key={name}>
                  {t.rich(name, {
                    count,
                    link: (text) => (
                      <ShopLink path={path} params={{ sku: code, status }}>
                        {text}
                      </ShopLink>
                    ),
                  })}
                </li>
              ),
          )}
          {units > 0 && <li>{t("units", { count: units })}</li>}
        </ul>
      </Notice>
      <p className="mt-3 text-muted">{t("orNew")}</p>
      <DialogFooter>
        <Button onClick={onClose}>{root("common.close")}</Button>
        {units > 0 && (
          <ButtonLink variant="primary" href={href("/inventory", { q: code })} onClick={onClose}>
            {t("count")}
          </ButtonLink>
        )}
      </DialogFooter>
    </>
  );
}

export function StopBundleDialog({ sku: { code }, onClose }: BundleDialogProps): ReactNode {
  const t = useTranslations("sku.bundle.stop");
  const toast = useToast();
  const define = useShopAction("defineSku");
  return (
    <Dialog title={t("title", { code })} description={t("help")} onClose={onClose}>
      <WriteForm
        action={define}
        input={() => ({ code, parts: null })}
        onDone={() => {
          toast(t("done", { code }));
          onClose();
        }}
        submitLabel={t("submit")}
        onCancel={onClose}
      />
    </Dialog>
  );
}
