"use client";

import { useTranslations } from "next-intl";
import { type ReactNode, useEffect, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useUrlParams } from "@/components/data/use-url-params";
import { FlashSaleButton } from "@/components/flash-sale/flash-sale-button";
import { SkuLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Button, ButtonLink } from "@/components/ui/button";
import { PageHeader } from "@/components/ui/page-header";
import { Time } from "@/components/ui/time";
import type { SaleView, SaleWatch } from "@/lib/stock/views/sales";
import { EditDialog } from "./edit-dialog";
import { EndDialog } from "./end-dialog";
import { PauseDialog, ResumeDialog } from "./pause-dialogs";
import { SaleBoard } from "./sale-board";
import { SaleAsSeen } from "./sale-form";
import { SaleHistory } from "./sale-history";
import { isOver, mayStillSell, PhaseBadge } from "./sale-phase";

const POLL_MS = 1_000;

type Task = "edit" | "pause" | "resume" | "end" | "restart";

export function SaleScreen(): ReactNode {
  const t = useTranslations();
  const shop = useShop();
  const [{ id: saleId }] = useUrlParams();
  const read = useRead("sale", { saleId }, { pollMs: POLL_MS });
  const [task, setTask] = useState<Task | null>(null);
  const sale = read.data?.sale;
  const version = sale?.version ?? 1;
  const history = useRead("sale-history", { saleId }, { enabled: version > 1 });
  // Someone else's change shows only as a new version.
  useEffect(() => void (version > 1 && history.refetch()), [version]);
  const latest = history.data?.changes[0];
  return (
    <>
      <PageHeader
        back={{ href: shop.href("/sales"), label: t("sales.title") }}
        title={saleId ?? t("stock.flashSale")}
        description={read.data && <Rules {...read.data} />}
        actions={
          sale && (
            <>
              <ButtonLink href={shop.href("/orders", { sale: sale.id })}>{t("orders.title")}</ButtonLink>
              {mayStillSell(sale.phase) && <FlashSaleButton sku={sale.sku} sale={sale} />}
              {shop.can("staff") &&
                tasksOpenTo(sale).map((each) => (
                  <Button
                    key={each}
                    variant={each === "resume" ? "primary" : "secondary"}
                    onClick={() => setTask(each)}
                  >
                    {t(each === "end" && sale.phase === "scheduled" ? "sales.end.callOff" : `sales.${each}.open`)}
                  </Button>
                ))}
            </>
          )
        }
      />
      <Loaded read={read}>{(watch) => <SaleBoard key={watch.sale.id} {...watch} />}</Loaded>
      {version > 1 && (
        <Loaded read={history}>
          {(found) => found.changes.length > 0 && !history.outdated && <SaleHistory {...found} />}
        </Loaded>
      )}
      {sale && task && (
        <SaleAsSeen key={task} sale={sale}>
          {(seen) => {
            const props = { ...seen, onClose: () => setTask(null) };
            if (task === "pause") return <PauseDialog {...props} />;
            if (task === "resume") return <ResumeDialog {...props} />;
            if (task === "end") return <EndDialog {...props} onPause={() => setTask("pause")} />;
            return <EditDialog {...props} plannedEndMs={latest?.ends ? latest.before.endsAtMs : undefined} />;
          }}
        </SaleAsSeen>
      )}
    </>
  );
}

function tasksOpenTo({ phase, paused, mayRestart }: SaleView): Task[] {
  if (isOver(phase)) return mayRestart ? ["restart"] : [];
  return paused ? ["edit", "end", "resume"] : ["edit", "pause", "end"];
}

function Rules({ sale }: SaleWatch): ReactNode {
  const { phase, sku, items, productName, exclusive, startsAt, endsAt, perBuyerLimit } = sale;
  const t = useTranslations("sales");
  return (
    <span className="mt-1.5 flex max-w-xl flex-wrap items-center gap-x-4 gap-y-1">
      <span role="status" className="flex">
        <PhaseBadge phase={phase} />
      </span>
      <span className="wrap-anywhere">
        {items.length > 1 ? (
          [productName, t("skuCount", { count: items.length })].filter(Boolean).join(" · ")
        ) : (
          <>
            <SkuLink code={sku} /> {[productName, items[0]?.name].filter(Boolean).join(" · ")}
          </>
        )}
      </span>
      <span>
        <Time at={startsAt} />
        {phase !== "calledOff" && (
          <>
            {" – "}
            <Time at={endsAt} />
          </>
        )}
      </span>
      <span>{t(exclusive ? "exclusive" : "shared")}</span>
      <span>{perBuyerLimit === null ? t("noLimit") : t("limit", { count: perBuyerLimit })}</span>
    </span>
  );
}
