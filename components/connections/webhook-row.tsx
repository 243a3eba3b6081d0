import { Ellipsis } from "lucide-react";
import { useTranslations } from "next-intl";
import type { ReactNode } from "react";
import { useShopAction } from "@/components/data/use-action";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { Notice } from "@/components/ui/notice";
import { useTimeFormat } from "@/components/ui/time";
import { useToast } from "@/components/ui/toast";
import { RefusalNotice } from "@/components/wording/refusal-notice";
import { useWording } from "@/components/wording/use-wording";
import { RETRY_DAYS, type WebhookView } from "@/lib/stock/views/webhooks";
import { Attempts, useOutcomeWording } from "./attempts";

const TONES = { active: "good", failing: "warn", paused: "bad", heldBack: "info" } as const;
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
  const { id, url, types, status, pausedBy, heldBack, belongsTo, secretExposed, lagSeconds, nextAttemptAt, attempts } =
    webhook;
  const t = useTranslations("connections.webhooks");
  const toast = useToast();
  const wordOutcome = useOutcomeWording();
  const wording = useWording();
  const formatTime = useTimeFormat("precise");
  const test = useShopAction("testWebhook", { about: heldBack });
  const resume = useShopAction("resumeWebhook", { about: status });
  const [unit, seconds] = UNITS.find(([, length]) => lagSeconds >= length) ?? (["seconds", 1] as const);
  const failure = attempts.find(({ events }) => events > 0);
  const shown = heldBack && status !== "paused" ? "heldBack" : status;

  function explain(): string {
    if (shown === "heldBack") return t("heldBackHelp");
    if (pausedBy && pausedBy !== "receiver")
      return `${t(`lost.${pausedBy}`, { known: `${belongsTo !== null}` })} ${t("lost.help")}`;
    const why = failure && failure.outcome !== "delivered" ? `${wordOutcome(failure)} ` : "";
    return (
      why + (nextAttemptAt ? t("failingHelp", { at: formatTime(nextAttemptAt), days: RETRY_DAYS }) : t("pausedHelp"))
    );
  }

  async function sendTest(): Promise<void> {
    const result = await test.run({ id });
    if (!result.ok) return;
    if (result.attempt.outcome === "delivered") toast(t(status === "paused" ? "testDeliveredPaused" : "testDelivered"));
    else toast(t("testFailed", { why: wordOutcome(result.attempt) }), "bad");
  }

  return (
    <li className="grid grid-cols-1 gap-3 p-4">
      <div className="flex flex-wrap items-start justify-between gap-x-4 gap-y-2">
        <div className="grid min-w-0 flex-1 basis-72 gap-1.5">
          <h3 className="wrap-anywhere font-medium">{url}</h3>
          <p className="flex flex-wrap items-center gap-x-3 gap-y-1 text-[13px] text-muted">
            <Badge tone={TONES[shown]}>{t(`status.${shown}`)}</Badge>
            <span>
              {lagSeconds === 0 ? t("upToDate") : t(`lag.${unit}`, { count: Math.floor(lagSeconds / seconds) })}
            </span>
            <span className={types ? "font-mono text-xs" : undefined}>{types?.join(", ") ?? t("allEvents")}</span>
            <span className="wrap-anywhere">
              {belongsTo ? t("belongsTo", { who: wording.actor(belongsTo) }) : t("makerUnknown")}
            </span>
          </p>
        </div>
        <div className="flex items-center gap-2">
          {(shown === "paused" || shown === "failing") && (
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
      {shown !== "active" && <Notice tone={TONES[shown]}>{explain()}</Notice>}
      {secretExposed && (
        <Notice
          tone="warn"
          action={
            <Button size="sm" onClick={onRotate}>
              {t("rotate")}
            </Button>
          }
        >
          {t("secretExposed")}
        </Notice>
      )}
      <RefusalNotice refusal={test.refusal ?? resume.refusal} />
      {attempts.length > 0 && <Attempts attempts={attempts} url={url} />}
    </li>
  );
}
