import { useFormatter, useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { useTimeFormat } from "@/components/ui/time";
import type { FieldValue } from "@/lib/stock/installation/audit";
import { type AuditView, nameRecord, STORE_NAMES } from "@/lib/stock/views/sync";

/** Each value that Repair will write, beside the one that it replaces. */
export function Corrections({ corrections, correctionCount }: AuditView): ReactNode {
  const t = useTranslations("sync");
  const format = useFormatter();
  const formatTime = useTimeFormat();
  const more = correctionCount - corrections.length;

  function show(field: string, value: FieldValue): string {
    if (typeof value !== "number") return value === null ? t("corrections.none") : `${value}`;
    return field.endsWith("AtMs") && value > 0 ? formatTime(value) : format.number(value);
  }

  return (
    <section className="grid grid-cols-1 gap-2">
      <h3 className="font-medium">{t("corrections.title")}</h3>
      <Table label={t("corrections.title")}>
        <thead>
          <tr>
            <Th>{t("corrections.record")}</Th>
            <Th>{t("corrections.store")}</Th>
            <Th>{t("corrections.field")}</Th>
            <Th numeric>{t("corrections.found")}</Th>
            <Th numeric>{t("corrections.right")}</Th>
          </tr>
        </thead>
        <tbody>
          {corrections.map((each) => (
            <Tr key={JSON.stringify(each)}>
              <Td>{nameRecord(t, each)}</Td>
              <Td>{STORE_NAMES[each.store]}</Td>
              <Td className="font-mono text-[13px]">{each.field}</Td>
              <Td numeric className="text-muted">
                {show(each.field, each.found)}
              </Td>
              <Td numeric>{show(each.field, each.right)}</Td>
            </Tr>
          ))}
        </tbody>
      </Table>
      {more > 0 && <p className="text-muted">{t("more", { count: more })}</p>}
    </section>
  );
}
