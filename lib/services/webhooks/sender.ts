import { createHmac, randomBytes } from "node:crypto";
import http from "node:http";
import https from "node:https";
import type { WebhookRow } from "../../db/schema/webhooks";
import type { ShopEvent } from "../../stock/records/events";
import type { Attempt } from "../../stock/views/webhooks";
import { type AddressGuard, PRIVATE_ADDRESS_CODE } from "./address-guard";
import { retryAfterSeconds } from "./retry-after";

const SECRET_PREFIX = "whsec_";
const ANSWER_WITHIN_MS = 15_000;
/** Only the status counts. The rest is read so that the connection can be used again. */
const MAX_ANSWER_BYTES = 64 * 1024;
/** Less than receivers keep an idle connection, so that none is closed under a request. */
const IDLE_MS = 1_500;

type Target = Pick<WebhookRow, "url" | "secret" | "oldSecret" | "oldSecretEndsAtMs">;
type Answer = Pick<Attempt, "outcome" | "status" | "cause" | "retryAfterSeconds">;

export function newWebhookSecret(): string {
  return SECRET_PREFIX + randomBytes(32).toString("base64");
}

/** Posts messages signed as Standard Webhooks specifies. */
export class WebhookSender {
  private readonly agents: { http: http.Agent; https: https.Agent };

  constructor(
    readonly guard: AddressGuard,
    private readonly answerWithinMs = ANSWER_WITHIN_MS,
  ) {
    const options = { keepAlive: true, timeout: IDLE_MS, lookup: guard.lookup };
    this.agents = { http: new http.Agent(options), https: new https.Agent(options) };
  }

  async send(target: Target, messageId: string, items: ShopEvent[], stop?: AbortSignal): Promise<Attempt> {
    const [atMs, startMs] = [Date.now(), performance.now()];
    const body = Buffer.from(JSON.stringify({ items }));
    const timestamp = Math.floor(atMs / 1000);
    const secrets = [target.secret, ...(target.oldSecret && atMs < target.oldSecretEndsAtMs ? [target.oldSecret] : [])];
    const signatures = secrets.map((secret) => {
      const hmac = createHmac("sha256", Buffer.from(secret.slice(SECRET_PREFIX.length), "base64"));
      return `v1,${hmac.update(`${messageId}.${timestamp}.`).update(body).digest("base64")}`;
    });
    const headers = {
      "content-type": "application/json",
      "user-agent": "Stockade",
      "webhook-id": messageId,
      "webhook-timestamp": `${timestamp}`,
      "webhook-signature": signatures.join(" "),
    };
    const answer = await this.post(new URL(target.url), { headers, signal: stop }, body);
    return {
      at: new Date(atMs).toISOString(),
      ms: Math.round(performance.now() - startMs),
      events: items.length,
      ...answer,
    };
  }

  close(): void {
    for (const agent of Object.values(this.agents)) agent.destroy();
  }

  private post(url: URL, options: http.RequestOptions, body: Buffer): Promise<Answer> {
    return new Promise((resolve) => {
      if (this.guard.refuses(url)) return resolve(failure(PRIVATE_ADDRESS_CODE));
      const [client, agent] = url.protocol === "https:" ? [https, this.agents.https] : [http, this.agents.http];
      const request = client.request(url, { ...options, method: "POST", agent });
      let answer: Answer | undefined;
      const timer = setTimeout(() => {
        answer ??= { outcome: "timed_out", status: null, cause: null };
        request.destroy();
      }, this.answerWithinMs);
      request.on("response", (response) => {
        answer = answerOf(response);
        let bytes = 0;
        response.on("data", ({ length }: Buffer) => {
          bytes += length;
          if (bytes > MAX_ANSWER_BYTES) request.destroy();
        });
      });
      request.on("error", ({ code }: NodeJS.ErrnoException) => {
        answer ??= failure(code);
      });
      request.on("close", () => {
        clearTimeout(timer);
        resolve(answer ?? failure());
      });
      request.end(body);
    });
  }
}

function answerOf({ statusCode: status = 0, headers }: http.IncomingMessage): Answer {
  const outcomes: Record<number, Answer["outcome"]> = { 2: "delivered", 3: "redirected" };
  const outcome = outcomes[Math.floor(status / 100)] ?? "rejected";
  const seconds = outcome === "delivered" ? undefined : retryAfterSeconds(headers, Date.now());
  return { outcome, status, cause: null, ...(seconds && { retryAfterSeconds: seconds }) };
}

function failure(code = "ECONNRESET"): Answer {
  if (code === PRIVATE_ADDRESS_CODE) return { outcome: "private_address", status: null, cause: null };
  return { outcome: "no_connection", status: null, cause: code };
}
