import { ArrowRight } from "lucide-react";
import { useFormatter, useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useLocations } from "@/components/locations/use-locations";
import { Badge } from "@/components/ui/badge";
import { Card } from "@/components/ui/card";
import { Pagination } from "@/components/ui/pagination";
import { Segmented } from "@/components/ui/segmented";
import { EmptyState } from "@/components/ui/states";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import type { Tone } from "@/components/ui/tone";
import {
  type FileLocation,
  IMPORT_ROWS_SHOWN,
  type ImportSummary,
  type ListedRow,
  OUTCOMES,
  outcomesOf,
  type RowOutcome,
} from "@/lib/stock/imports";
import { cellsOfKept, notesOf } from "@/lib/stock/views/import-messages";
import { StopSelling } from "./stop-selling";

type Filter = RowOutcome | "to_check" | "all";

const OUTCOME_TONES: Record<RowOutcome, Tone> = {
  changed: "info",
  created: "good",
  refused: "bad",
  skipped: "neutral",
  unchanged: "neutral",
};

export function PreviewRows({ summary: { previewId, tally, findings } }: { summary: ImportSummary }): ReactNode {
  const t = useTranslations("files");
  const countOf = (filter: Filter): number =>
    outcomesOf(filter === "all" ? undefined : filter).reduce((sum, each) => sum + tally[each], 0);
  const [{ shown, offset }, setView] = useState<{ shown: Filter; offset: number }>({
    shown: countOf("to_check") > 0 ? "to_check" : "all",
    offset: 0,
  });
  const outcome = shown === "all" ? undefined : shown;
  const read = useRead("import-rows", { previewId, outcome, offset });
  const total = countOf(shown);
  const last = Math.min(offset + IMPORT_ROWS_SHOWN, total);

  return (
    <Card>
      <div className="border-b p-3">
        <Segmented<Filter>
          label={t("rows.filter")}
          value={shown}
          options={[
            ...(["to_check", "all"] as const).map((value) => ({
              value,
              label: t(`rows.${value}`),
              count: countOf(value),
            })),
            ...OUTCOMES.map((value) => ({ value, label: t(`outcome.${value}`), count: tally[value] })),
          ]}
          onChange={(value) => setView({ shown: value, offset: 0 })}
        />
      </div>
      <Loaded read={read}>
        {({ rows }) =>
          rows.length === 0 ? (
            <EmptyState title={t("rows.none")} />
          ) : (
            <RowTable rows={rows} locations={findings.locations} />
          )
        }
      </Loaded>
      {(total > IMPORT_ROWS_SHOWN || offset > 0) && (
        <Pagination
          summary={t("rows.range", { first: offset + 1, last, total })}
          onPrevious={offset > 0 ? () => setView({ shown, offset: offset - IMPORT_ROWS_SHOWN }) : undefined}
          onNext={last < total ? () => setView({ shown, offset: last }) : undefined}
        />
      )}
    </Card>
  );
}

function RowTable({ rows, locations }: { rows: ListedRow[]; locations: FileLocation[] }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { nameOf } = useLocations();
  const placeOf = (location: string): string =>
    locations.find(({ id, how }) => id === location && how === "created")?.name ?? nameOf(location);
  return (
    <Table label={t("files.rows.label")}>
      <thead>
        <tr>
          <Th numeric className="w-px">
            {t("files.rows.row")}
          </Th>
          <Th>{t("stock.sku")}</Th>
          <Th className="max-md:hidden">{t("stock.product")}</Th>
          <Th numeric>{t("stock.actual")}</Th>
          <Th className="w-2/5">{t("files.rows.result")}</Th>
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <Tr key={row.row}>
            <Td numeric className="text-muted">
              {row.row}
            </Td>
            <Td className="wrap-anywhere font-medium">{row.sku}</Td>
            <Td className="wrap-anywhere max-md:hidden">
              {row.product} <span className="text-muted">{row.variant}</span>
            </Td>
            <Td numeric>
              <Change row={row} />
              {!row.problem &&
                row.levels?.map(({ location, before, after }) => (
                  <div key={location} className="flex justify-end gap-1.5 text-muted text-xs">
                    <span className="max-w-20 truncate sm:max-w-40">{placeOf(location)}</span>{" "}
                    {before === after || row.outcome === "created"
                      ? format.number(after)
                      : `${format.number(before)} → ${format.number(after)}`}
                  </div>
                ))}
            </Td>
            <Td>
              <Verdict row={row} />
            </Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}

function Change({ row: { outcome, isBundle, before, after = before ?? 0 } }: { row: ListedRow }): ReactNode {
  const format = useFormatter();
  if (isBundle) return null;
  const was = <span className="text-muted">{before !== undefined && format.number(before)}</span>;
  const becomes = <span className="inline-block min-w-[3ch] font-semibold">{format.number(after)}</span>;
  if (outcome === "created") return becomes;
  if (outcome !== "changed" || after === before) return was;
  return (
    <>
      {was}
      <span className="sr-only"> → </span>
      <ArrowRight className="mx-1.5 inline size-3.5 align-[-2px] text-muted" />
      {becomes}
    </>
  );
}

function Verdict({ row }: { row: ListedRow }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { outcome, problem, now, notTaken = [], leftOut = [] } = row;
  const kept = notTaken.map((each) => {
    const cells = cellsOfKept(each).map(([role, values]) => t(`fileProblems.detail.${role}`, values));
    return { kind: each.kind, text: format.list(cells, { style: "narrow" }) };
  });
  const notes = [
    ...notesOf(row).map(([kind, values]) => t(`fileProblems.note.${kind}`, values as never)),
    ...(problem ? [t(`fileProblems.row.${problem.kind}`, problem)] : []),
  ];
  return (
    <div className="flex items-start gap-x-2 py-1 max-sm:flex-col">
      <Badge tone={OUTCOME_TONES[outcome]}>{t(`files.outcome.${outcome}`)}</Badge>
      <div className="wrap-anywhere min-w-0 text-[13px] text-muted leading-5">
        {notes.join(" ")}
        {[...leftOut, ...kept].map((cell, at) => (
          <p key={at} className={cell.kind === "untouched" ? undefined : "text-warn"}>
            {t(`fileProblems.row.${cell.kind}`, cell)}
          </p>
        ))}
        {problem?.kind === "below_pending" && now && <StopSelling row={row} counted={problem.requested} {...now} />}
      </div>
    </div>
  );
}
