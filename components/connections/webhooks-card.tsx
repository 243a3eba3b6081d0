import { Plus, Webhook } from "lucide-react";
import { useTranslations } from "next-intl";
import { type ReactNode, useState } from "react";
import { Loaded } from "@/components/data/loaded";
import { useRead } from "@/components/data/use-read";
import { Button } from "@/components/ui/button";
import { Card, CardHeader } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/states";
import { MAX_WEBHOOKS } from "@/lib/stock/limits";
import type { WebhookView } from "@/lib/stock/views/webhooks";
import { AddWebhookDialog, DeleteWebhookDialog, RotateSecretDialog } from "./webhook-dialogs";
import { WebhookRow } from "./webhook-row";

const POLL_MS = 2_000;

export function WebhooksCard(): ReactNode {
  const t = useTranslations("connections.webhooks");
  const read = useRead("webhooks", {}, { pollMs: POLL_MS });
  const [adding, setAdding] = useState(false);
  const [rotating, setRotating] = useState<WebhookView | null>(null);
  const [deleting, setDeleting] = useState<WebhookView | null>(null);
  const isFull = (read.data?.items.length ?? 0) >= MAX_WEBHOOKS;

  return (
    <Card>
      <CardHeader
        title={t("title")}
        description={isFull ? t("full", { max: MAX_WEBHOOKS }) : t("description")}
        actions={
          <Button disabled={isFull} onClick={() => setAdding(true)}>
            <Plus />
            {t("add")}
          </Button>
        }
      />
      <Loaded read={read}>
        {({ items }) =>
          items.length === 0 ? (
            <EmptyState icon={Webhook} title={t("emptyTitle")} description={t("emptyHelp")} />
          ) : (
            <ul aria-label={t("title")} className="divide-y">
              {items.map((webhook) => (
                <WebhookRow
                  key={webhook.id}
                  webhook={webhook}
                  onRotate={() => setRotating(webhook)}
                  onDelete={() => setDeleting(webhook)}
                />
              ))}
            </ul>
          )
        }
      </Loaded>
      {adding && <AddWebhookDialog onClose={() => setAdding(false)} />}
      {rotating && <RotateSecretDialog webhook={rotating} onClose={() => setRotating(null)} />}
      {deleting && <DeleteWebhookDialog webhook={deleting} onClose={() => setDeleting(null)} />}
    </Card>
  );
}
