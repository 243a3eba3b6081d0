import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { SkuLink } from "@/components/shell/links";
import { Card, CardBody, CardHeader } from "@/components/ui/card";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import { useMilliseconds } from "@/components/ui/use-milliseconds";
import { useWording } from "@/components/wording/use-wording";
import type { Rebuild, Reconciliation, Repair } from "@/lib/stock/views/sync";
import { ProblemList } from "./problem-list";

interface LogProps<Row> {
  name: "reconciliations" | "repairs" | "rebuilds";
  rows: Row[];
  keyOf: (row: Row) => number;
  /** Those after the time. */
  headings: ReactNode;
  cells: (row: Row) => ReactNode;
}

function Log<Row extends { atMs: number }>({ name, rows, keyOf, headings, cells }: LogProps<Row>): ReactNode {
  const t = useTranslations("sync");
  return (
    <Card>
      <CardHeader title={t(`${name}.title`)} description={t(`${name}.description`)} />
      {rows.length === 0 ? (
        <CardBody className="text-muted">{t("none")}</CardBody>
      ) : (
        <Table label={t(`${name}.title`)}>
          <thead>
            <tr>
              <Th className="w-0 sm:w-56">{t("when")}</Th>
              {headings}
            </tr>
          </thead>
          <tbody>
            {rows.map((row) => (
              <Tr key={keyOf(row)}>
                <Td className="text-muted">
                  <Time at={row.atMs} style="precise" />
                </Td>
                {cells(row)}
              </Tr>
            ))}
          </tbody>
        </Table>
      )}
    </Card>
  );
}

export function Reconciliations({ rows }: { rows: Reconciliation[] }): ReactNode {
  const t = useTranslations();
  const format = useFormatter();
  const { actor } = useWording();
  const balance = (now: number, change: number): ReactNode => (
    <Td numeric>
      {change !== 0 && <span className="text-muted">{format.number(now - change)} → </span>}
      {format.number(now)}
    </Td>
  );
  return (
    <Log
      name="reconciliations"
      rows={rows}
      keyOf={(row) => row.seq}
      headings={
        <>
          <Th>{t("stock.sku")}</Th>
          <Th>{t("sync.reconciliations.found")}</Th>
          <Th numeric>{t("stock.actual")}</Th>
          <Th numeric>{t("stock.available")}</Th>
          <Th>{t("sync.reconciliations.by")}</Th>
        </>
      }
      cells={(row) => (
        <>
          <Td className="min-w-28">
            <SkuLink code={row.sku} />
          </Td>
          <Td className="whitespace-nowrap text-muted tabular-nums">{row.note}</Td>
          {balance(row.actual, row.actualChange)}
          {balance(row.available, row.availableChange)}
          <Td>{actor(row.actor)}</Td>
        </>
      )}
    />
  );
}

export function Repairs({ rows }: { rows: Repair[] }): ReactNode {
  const t = useTranslations("sync.repairs");
  const { actor } = useWording();
  return (
    <Log
      name="repairs"
      rows={rows}
      keyOf={(row) => row.id}
      headings={
        <>
          <Th>{t("what")}</Th>
          <Th>{t("by")}</Th>
        </>
      }
      cells={(row) => (
        <>
          <Td className="min-w-72 py-2">
            <ProblemList {...row} />
          </Td>
          <Td>{actor(row.actor)}</Td>
        </>
      )}
    />
  );
}

export function Rebuilds({ rows }: { rows: Rebuild[] }): ReactNode {
  const t = useTranslations("sync.rebuilds");
  const milliseconds = useMilliseconds();
  return (
    <Log
      name="rebuilds"
      rows={rows}
      keyOf={(row) => row.atMs}
      headings={
        <>
          <Th>{t("why")}</Th>
          <Th numeric>{t("took")}</Th>
        </>
      }
      cells={(row) => (
        <>
          <Td className="min-w-36">{t(`cause.${row.cause}`)}</Td>
          <Td numeric>{milliseconds(row.durationMs)}</Td>
        </>
      )}
    />
  );
}
