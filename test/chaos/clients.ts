import { setTimeout as sleep } from "node:timers/promises";
import { type Attempt, isSuccess, isUnknown, type Operation, wasAccepted } from "./history";
import { callApi } from "./http";
import type { Installation } from "./installation";

/** A client that has heard nothing for this long tries the next server. It still takes the late answer. */
const PATIENCE_MS = 1_500;
const RETRY_MS = 50;
const WEDGED_MS = 90_000;

export type Request = Operation extends infer Each ? (Each extends Operation ? Omit<Each, "attempts"> : never) : never;

/** Sends requests as a careful storefront does, again and again under one id, and records every attempt. */
export class Clients {
  readonly history: Operation[] = [];
  private readonly underWay = new Set<Promise<Attempt>>();
  private closed = false;

  constructor(private readonly installation: Installation) {}

  record(request: Request): Operation {
    const operation = { ...request, attempts: [] };
    this.history.push(operation);
    return operation;
  }

  /** Tries these servers in turn until one accepts or refuses it. True if it is accepted. */
  async send(operation: Operation, servers: number[]): Promise<boolean> {
    const startedMs = Date.now();
    let isAnswered = false;
    // On a slow machine every answer can be late, and a client that ignored those would keep the servers slow.
    for (let turn = 0; !this.closed && !isAnswered; turn++) {
      if (Date.now() - startedMs > WEDGED_MS) throw new Error(`No answer in 90 s to ${JSON.stringify(operation.body)}`);
      const attempt = this.attempt(operation, servers[turn % servers.length] as number).then((answer) => {
        isAnswered ||= !isUnknown(answer);
      });
      await (servers.length > 1 ? Promise.race([attempt, sleep(PATIENCE_MS)]) : attempt);
      if (!isAnswered && (turn + 1) % servers.length === 0) await sleep(RETRY_MS);
    }
    return wasAccepted(operation);
  }

  /**
   * A refusal says nothing of an earlier attempt that got no answer. Asking once more, when all is quiet, leaves every
   * operation either accepted or refused.
   */
  async settleDoubts(): Promise<void> {
    await Promise.all(this.underWay);
    const doubtful = this.history.filter((operation) => !wasAccepted(operation) && operation.attempts.some(isUnknown));
    for (const operation of doubtful) await this.send(operation, [0]);
  }

  /** One try of a read. Undefined where it fails. */
  async read(shopId: string, path: string, server: number) {
    const { servers, shops } = this.installation;
    const { apiKey = "" } = shops.find((shop) => shop.shopId === shopId) ?? {};
    const reading = callApi(servers[server]?.url as string, apiKey, path);
    const answer = await Promise.race([reading, sleep(PATIENCE_MS)]);
    return answer?.status === 200 ? answer.body : undefined;
  }

  /** Ends every retry. */
  close(): void {
    this.closed = true;
  }

  private attempt(operation: Operation, server: number): Promise<Attempt> {
    const { servers, shops, platformKey } = this.installation;
    const shop = "shopId" in operation ? shops.find(({ shopId }) => shopId === operation.shopId) : undefined;
    const sentMs = Date.now();
    operation.underWay = (operation.underWay ?? 0) + 1;
    const answer = callApi(
      servers[server]?.url as string,
      shop?.apiKey ?? platformKey,
      operation.path,
      operation.body,
      operation.method,
    );
    const recorded = answer.then(({ status, body }) => {
      const attempt = { server, sentMs, endedMs: Date.now(), status, code: body.code };
      operation.attempts.push(attempt);
      operation.underWay = (operation.underWay ?? 1) - 1;
      if (operation.kind === "checkout" && isSuccess(attempt)) operation.orders = body.orders;
      this.underWay.delete(recorded);
      return attempt;
    });
    this.underWay.add(recorded);
    return recorded;
  }
}
