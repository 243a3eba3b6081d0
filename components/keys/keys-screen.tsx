"use client";

import { BookOpen, KeyRound, Plus } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { useShop } from "@/components/shell/shop";
import { Button, buttonClass } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { PageHeader } from "@/components/ui/page-header";
import { EmptyState } from "@/components/ui/states";
import type { KeySummary } from "@/lib/stock/access/api-key";
import { KeysTable } from "./keys-table";
import { NewKeyDialog } from "./new-key-dialog";
import { RevokeDialog } from "./revoke-dialog";

export function KeysScreen(): ReactNode {
  const t = useTranslations("keys");
  const shop = useShop();
  const read = useRead("keys");
  const [creating, setCreating] = useState(false);
  const [revoking, setRevoking] = useState<KeySummary | null>(null);

  return (
    <>
      <PageHeader
        title={t("title")}
        description={t("description", { shopId: String(shop.id) })}
        actions={
          <>
            <a href="/api/v1/reference" className={buttonClass()}>
              <BookOpen />
              {t("reference")}
            </a>
            <Button variant="primary" onClick={() => setCreating(true)}>
              <Plus />
              {t("create")}
            </Button>
          </>
        }
      />
      <Card>
        <Loaded read={read}>
          {({ keys }) =>
            keys.length === 0 ? (
              <EmptyState icon={KeyRound} title={t("emptyTitle")} description={t("emptyHelp")} />
            ) : (
              <KeysTable keys={keys} onRevoke={setRevoking} />
            )
          }
        </Loaded>
      </Card>
      {creating && <NewKeyDialog onClose={() => setCreating(false)} />}
      {revoking && <RevokeDialog apiKey={revoking} onClose={() => setRevoking(null)} />}
    </>
  );
}
