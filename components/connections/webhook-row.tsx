import { Ellipsis } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { resumeWebhookAction, testWebhookAction } from "@/app/shops/[shopId]/connections/webhook-actions";
import { useShopAction } from "@/components/data/use-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { useTimeFormat } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import type { WebhookView } from "@/lib/stock/views/webhooks";
import { Attempts, useOutcomeWording } from "./attempts";

const TONES = { active: "good", failing: "warn", paused: "bad" } as const;
/** Each with its seconds, longest first. */
const UNITS = [
  ["days", 86_400],
  ["hours", 3_600],
  ["minutes", 60],
] as const;

interface WebhookRowProps {
  webhook: WebhookView;
  onRotate: () => void;
  onDelete: () => void;
}

export function WebhookRow({ webhook, onRotate, onDelete }: WebhookRowProps): ReactNode {
  const { id, url, types, status, lagSeconds, nextAttemptAt, attempts } = webhook;
  const t = useTranslations("connections.webhooks");
  const toast = useToast();
  const wordOutcome = useOutcomeWording();
  const formatTime = useTimeFormat("time");
  const test = useShopAction(testWebhookAction);
  const resume = useShopAction(resumeWebhookAction, { about: status });
  const [unit, seconds] = UNITS.find(([, length]) => lagSeconds >= length) ?? (["seconds", 1] as const);
  const failure = attempts.find(({ events }) => events > 0);

  async function sendTest(): Promise<void> {
    const result = await test.run({ id });
    if (!result.ok) return;
    if (result.attempt.outcome === "delivered") toast(t("testDelivered"));
    else toast(t("testFailed", { why: wordOutcome(result.attempt) }), "bad");
  }

  return (
    <li className="grid grid-cols-1 gap-3 p-4">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="grid min-w-0 flex-1 basis-72 gap-1.5">
          <h3 className="wrap-anywhere font-medium">{url}</h3>
          <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-[13px] text-muted">
            <Badge tone={TONES[status]}>{t(`status.${status}`)}</Badge>
            <span>
              {lagSeconds === 0 ? t("upToDate") : t(`lag.${unit}`, { count: Math.floor(lagSeconds / seconds) })}
            </span>
            <span className={types ? "font-mono text-xs" : undefined}>{types?.join(", ") ?? t("allEvents")}</span>
          </p>
        </div>
        <div className="flex items-center gap-2">
          {status !== "active" && (
            <Button size="sm" variant="primary" busy={resume.pending} onClick={() => resume.run({ id })}>
              {t(status === "paused" ? "resume" : "retryNow")}
            </Button>
          )}
          <Button size="sm" busy={test.pending} onClick={sendTest}>
            {t("test")}
          </Button>
          <Menu
            trigger={
              <Button variant="ghost" size="icon" aria-label={t("actionsOf", { url })}>
                <Ellipsis />
              </Button>
            }
          >
            <MenuItem onSelect={onRotate}>{t("rotate")}</MenuItem>
            <MenuItem danger onSelect={onDelete}>
              {t("delete")}
            </MenuItem>
          </Menu>
        </div>
      </div>
      {status !== "active" && (
        <Notice tone={TONES[status]}>
          {failure && failure.outcome !== "delivered" && `${wordOutcome(failure)} `}
          {nextAttemptAt ? t("failingHelp", { at: formatTime(nextAttemptAt) }) : t("pausedHelp")}
        </Notice>
      )}
      <RefusalNotice refusal={test.refusal ?? resume.refusal} />
      {attempts.length > 0 && <Attempts attempts={attempts} url={url} />}
    </li>
  );
}
