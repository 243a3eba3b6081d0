import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useRead } from "@/components/data/use-read";
import { Notice } from "@/components/ui/notice";
import type { Paused } from "@/lib/stock/views/webhooks";

/** For a dialog that ends a key's or an owner's access: the webhooks that this will pause, if any. */
export function PauseWarning({ of }: { of: { keyId: number } | { userId: string } }): ReactNode {
  const t = useTranslations("connections.webhooks");
  const { webhooks = [] } = useRead("pause-preview", of, { fleeting: true }).data ?? {};
  if (webhooks.length === 0) return null;
  return (
    <Notice tone="warn">
      {t("willPause", { count: webhooks.length })}
      <ul className="mt-1 font-medium">
        {webhooks.map(({ id, url }) => (
          <li key={id}>{url}</li>
        ))}
      </ul>
    </Notice>
  );
}

/** Adds to the news of such an end what it paused. */
export function usePausedWording(): (news: string, result: Paused) => string {
  const t = useTranslations("connections.webhooks");
  return (news, { pausedWebhooks: { length: count } }) => (count > 0 ? t("didPause", { news, count }) : news);
}
