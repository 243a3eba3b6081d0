import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Card, CardHeader } from "@/components/ui/card";
import { Table, Td, Th, Tr } from "@/components/ui/table";
import { describeShards } from "@/lib/stock/installation/shards";
import type { PlacementView } from "@/lib/stock/views/sync";

export function Databases({ shard, movingTo, databases }: PlacementView): ReactNode {
  const t = useTranslations("sync.databases");
  const database = databases.find(({ shards }) => shards.includes(shard))?.name ?? "";
  const where = movingTo ? t("moving", { shard, database, movingTo }) : t("description", { shard, database });
  return (
    <Card>
      <CardHeader
        title={t("title")}
        description={where}
        actions={movingTo && <Badge tone="warn">{t("movingBadge")}</Badge>}
      />
      <Table label={t("title")}>
        <thead>
          <tr>
            <Th className="sm:w-56">{t("database")}</Th>
            <Th>{t("shards")}</Th>
            <Th>{t("state")}</Th>
          </tr>
        </thead>
        <tbody>
          {databases.map(({ name, shards, cause }) => (
            <Tr key={name}>
              <Td>
                <span className="font-medium">{name}</span>
                {name === database && <span className="ml-2 whitespace-nowrap text-[13px] text-muted">{t("own")}</span>}
              </Td>
              <Td className="tabular-nums">{describeShards(shards) || t("none")}</Td>
              <Td>
                <Badge tone={cause ? "bad" : "good"}>
                  {t(cause ? (cause === "mysql_away" ? "away" : "stopped") : "up")}
                </Badge>
              </Td>
            </Tr>
          ))}
        </tbody>
      </Table>
    </Card>
  );
}
