import clsx from "clsx";
import { Undo2 } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Expected } from "@/components/deliveries/parts";
import { useLocations } from "@/components/locations/use-locations";
import { OrderLink, ShopLink, SkuLink } from "@/components/shell/links";
import { useShop } from "@/components/shell/shop";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { lazyDialog } from "@/components/ui/lazy-dialog";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useWording } from "@/components/wording/use-wording";
import { isUndoable, type LedgerEntry, type LedgerKind, TRANSFER_KINDS } from "@/lib/stock/records/ledger";
import { MAIN } from "@/lib/stock/records/location";
import type { PreorderTerms } from "@/lib/stock/records/preorder";
import type { HistoryEntry } from "@/lib/stock/views/activity";

const PURCHASE_KINDS: readonly LedgerKind[] = ["expect", "receive", "correct", "withdraw"];

const UndoDialog = lazyDialog(async () => (await import("./undo-dialog")).UndoDialog);

/** Entries that name their SKU get a column for it. On a phone, all but the numbers share one cell. */
export function LedgerTable({
  label,
  entries,
}: {
  label: string;
  entries: (HistoryEntry & { sku?: string })[];
}): ReactNode {
  const t = useTranslations();
  const wording = useWording();
  const withSku = entries[0]?.sku !== undefined;
  const withPlace = useLocations().several || entries.some(({ location = MAIN }) => location !== MAIN);
  const mayUndo = useShop().can("staff");
  const [undoing, setUndoing] = useState<string>();
  return (
    <>
      <Table label={label}>
        <thead>
          <tr>
            <Th className="max-md:hidden">{t("activity.when")}</Th>
            {withSku && <Th className="max-md:hidden">{t("stock.sku")}</Th>}
            <Th className="max-md:pl-4">{t("activity.what")}</Th>
            {withPlace && <Th className="max-md:hidden">{t("stock.location")}</Th>}
            <Th className="max-md:hidden">{t("activity.why")}</Th>
            <Th className="max-md:hidden">{t("activity.who")}</Th>
            <Th numeric>{t("stock.actual")}</Th>
            <Th numeric>{t("stock.available")}</Th>
          </tr>
        </thead>
        <tbody>
          {entries.map((entry, index) => {
            const when = <Time at={entry.at} style="precise" />;
            const sku = entry.sku !== undefined && <SkuLink code={entry.sku} />;
            const place = withPlace && <Place entry={entry} />;
            const why = <Why entry={entry} />;
            const who = wording.actor(entry.actor);
            const undo = mayUndo && isUndoable(entry) && (
              <Button variant="ghost" size="sm" className="-ml-2.5" onClick={() => setUndoing(entry.step)}>
                <Undo2 />
                {t(entry.undone ? "activity.undo.review" : "activity.undo.submit")}
              </Button>
            );
            return (
              <Tr key={index}>
                <Td className="w-48 text-muted max-md:hidden">{when}</Td>
                {withSku && <Td className="font-medium max-md:hidden xl:min-w-36">{sku}</Td>}
                <Td className="max-md:py-2 max-md:pl-4 md:min-w-32">
                  <What entry={entry} /> <span className="md:hidden">{sku}</span>
                  <div className="wrap-anywhere grid text-muted text-xs md:hidden">
                    {place}
                    {why}
                    <span>{who}</span>
                    {when}
                  </div>
                  <div>{undo}</div>
                </Td>
                {withPlace && <Td className="min-w-32 max-md:hidden">{place}</Td>}
                <Td className="min-w-28 max-w-80 max-md:hidden">{why}</Td>
                <Td className="wrap-anywhere text-muted max-md:hidden xl:min-w-32">{who}</Td>
                <Balance change={entry.actualChange} balance={entry.actual} />
                <Balance change={entry.availableChange} balance={entry.available} />
              </Tr>
            );
          })}
        </tbody>
      </Table>
      {undoing && <UndoDialog step={undoing} onClose={() => setUndoing(undefined)} />}
    </>
  );
}

function What({ entry }: { entry: HistoryEntry }): ReactNode {
  const t = useTranslations("activity");
  const wording = useWording();
  const { kind, defined, quantity, actualChange, availableChange, unitsChange = 0, waitingChange = 0 } = entry;
  const event = defined ? t(`defined.${defined.what}`) : wording.event(entry);
  // Such a step, as a payment, has no change to show its size.
  const showsNoSize = quantity > 0 && actualChange === 0 && availableChange === 0;
  const showsWaiting = waitingChange !== 0 && kind !== "fill" && kind !== "unfill";
  return (
    <span className="max-md:font-medium">
      {kind === "move" ? t(unitsChange < 0 ? "movedOut" : entry.mends ? "movedBack" : "movedIn") : event}
      {entry.undone && <Badge className="ml-2">{t("undo.badge")}</Badge>}
      {(showsNoSize || waitingChange !== 0) && (
        <span className="font-normal text-muted"> · {t("units", { count: quantity || Math.abs(waitingChange) })}</span>
      )}
      {showsWaiting && (
        <span className="block font-normal text-muted text-xs">
          {t(waitingChange > 0 ? "waits" : "waitsNoMore", { count: Math.abs(waitingChange) })}
        </span>
      )}
    </span>
  );
}

function Place({ entry: { location, unitsChange = 0, units = 0 } }: { entry: LedgerEntry }): ReactNode {
  const { nameOf } = useLocations();
  const format = useFormatter();
  if (location === undefined) return null;
  return (
    <div className="wrap-anywhere">
      {nameOf(location)}{" "}
      <span className="whitespace-nowrap text-muted tabular-nums">
        <Change units={unitsChange} />
        {format.number(units)}
      </span>
    </div>
  );
}

function Why({ entry }: { entry: HistoryEntry }): ReactNode {
  const { kind, orderId, reference, reason, note, location, bundle, defined } = entry;
  const t = useTranslations();
  const wording = useWording();
  const delivery = TRANSFER_KINDS.includes(kind) ? "transfer" : PURCHASE_KINDS.includes(kind) && "purchaseOrder";
  return (
    <div className="wrap-anywhere">
      {delivery && reference ? (
        <>
          {t(`activity.${delivery}`)}{" "}
          <ShopLink path="/delivery" params={{ id: reference }}>
            {reference}
          </ShopLink>
        </>
      ) : orderId === null ? (
        reason && wording.reason(reason)
      ) : (
        <>
          {t("orders.order")} <OrderLink id={orderId} />
        </>
      )}
      {bundle && (
        <p className="text-muted text-xs">{t.rich("activity.inBundle", { code: () => <SkuLink code={bundle} /> })}</p>
      )}
      {defined?.what === "preorders" && <Terms {...defined.terms} />}
      {kind === "return" && location === undefined && (
        <p className="text-muted text-xs">{t("activity.notRestocked")}</p>
      )}
      {note && <p className="text-muted text-xs">{wording.note(note)}</p>}
    </div>
  );
}

function Terms({ limit, expectedAt }: PreorderTerms): ReactNode {
  const t = useTranslations("sku.preorder");
  return (
    <div className="text-muted text-xs">
      <p>{limit === "incoming" ? t("way.incoming") : t("upTo", { limit })}</p>
      {expectedAt && <p>{t.rich("expectedOn", { at: () => <Expected at={expectedAt} /> })}</p>}
    </div>
  );
}

function Balance({ change, balance }: { change: number; balance: number }): ReactNode {
  const format = useFormatter();
  return (
    <Td numeric>
      <Change units={change} className="max-md:block" />
      <span className={clsx("inline-block md:min-w-7", change === 0 && "text-muted")}>{format.number(balance)}</span>
    </Td>
  );
}

function Change({ units, className }: { units: number; className?: string }): ReactNode {
  const format = useFormatter();
  if (units === 0) return null;
  return (
    <span className={clsx("font-medium", units > 0 ? "text-good" : "text-bad", className)}>
      {units > 0 ? "+" : "−"}
      {format.number(Math.abs(units))} <span className="font-normal text-muted">→</span>{" "}
    </span>
  );
}
