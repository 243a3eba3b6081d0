import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { Time } from "@/components/ui/time";
import type { KeySummary } from "@/lib/stock/access/api-key";

interface KeysTableProps {
  keys: KeySummary[];
  onRevoke: (key: KeySummary) => void;
}

export function KeysTable({ keys, onRevoke }: KeysTableProps): ReactNode {
  const t = useTranslations("keys");
  return (
    <Table label={t("title")}>
      <thead>
        <tr>
          <Th>{t("name")}</Th>
          <Th className="max-sm:hidden">{t("key")}</Th>
          <Th>{t("access")}</Th>
          <Th className="max-sm:hidden">{t("created")}</Th>
          <Th numeric>
            <span className="sr-only">{t("revoke")}</span>
          </Th>
        </tr>
      </thead>
      <tbody>
        {keys.map((key) => (
          <Tr key={key.id} className={key.revokedAt ? "text-muted" : undefined}>
            <Td className="wrap-anywhere font-medium">{key.name}</Td>
            <Td className="font-mono text-[13px] max-sm:hidden">stk_…{key.ending}</Td>
            <Td>
              {key.revokedAt ? (
                <Badge>{t("revokedBadge")}</Badge>
              ) : (
                <Badge tone={key.access === "write" ? "good" : "info"}>
                  {t(key.access === "platform" ? "write" : key.access)}
                </Badge>
              )}
            </Td>
            <Td className="max-sm:hidden">
              <Time at={key.createdAt} />
            </Td>
            <Td numeric>
              {!key.revokedAt && (
                <Button size="sm" aria-label={t("revokeNamed", { name: key.name })} onClick={() => onRevoke(key)}>
                  {t("revoke")}
                </Button>
              )}
            </Td>
          </Tr>
        ))}
      </tbody>
    </Table>
  );
}
