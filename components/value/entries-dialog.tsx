import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { Dialog } from "@/components/ui/dialog";
import { EmptyState } from "@/components/ui/states";
import { EntryTable, useEntryPages } from "./entries";
import type { Opened } from "./figures";

interface EntriesDialogProps extends Opened {
  from?: string;
  to: string;
  onClose: () => void;
}

export function EntriesDialog({ onClose, ...query }: EntriesDialogProps): ReactNode {
  const t = useTranslations();
  const { figure, reason, sku } = query;
  const { cursor, pagination } = useEntryPages();
  const read = useRead("value-entries", { ...query, cursor }, { held: true, fleeting: true });
  const name = reason
    ? t("value.monthEnd.lostFor", { reason: t(`stock.reason.${reason}`) })
    : t(`value.figure.${figure}`);
  const isBalance = figure === "opening" || figure === "closing";
  return (
    <Dialog
      size="lg"
      title={sku ? `${name} · ${sku}` : name}
      description={t(isBalance ? "value.monthEnd.rowsUntil" : `value.figureHelp.${figure}`)}
      onClose={onClose}
    >
      <Loaded read={read}>
        {(entries) => (
          <div aria-busy={read.outdated} className="-mx-4 aria-busy:opacity-50">
            {entries.items.length > 0 ? (
              <EntryTable label={name} entries={entries} isOneSku={sku !== undefined} />
            ) : (
              <EmptyState title={t("value.monthEnd.noRows")} />
            )}
            {pagination(entries.nextCursor)}
          </div>
        )}
      </Loaded>
    </Dialog>
  );
}
