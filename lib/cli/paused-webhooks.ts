import type { Paused } from "../stock/views/webhooks";

/** Further lines for a command that has ended someone's access; none where they had no webhook. */
export function describePaused({ pausedWebhooks }: Paused): string {
  if (pausedWebhooks.length === 0) return "";
  const lines = pausedWebhooks.map(({ shopId, url }) => `\n  shop ${shopId}: ${url}`).join("");
  return `\nThese webhooks are paused, until an owner resumes them on the Connections page:${lines}`;
}
