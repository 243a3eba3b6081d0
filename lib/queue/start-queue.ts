import { setTimeout as sleep } from "node:timers/promises";
import type { Context } from "../services/context";
import { isLive } from "../services/live/gate";
import { within } from "../util/within";
import { type Closable, keepSession } from "./broker";
import { consumeCommands } from "./consume-commands";
import { publishEvents } from "./publish-events";

const ASK_EVERY_MS = 500;
const ASK_DEADLINE_MS = 5_000;

/**
 * Connects in the background: a broker that is away must not keep the shop from selling. A copy does not connect at
 * all, since it would take the live shop's orders.
 */
export async function startQueue(context: Context, url: string): Promise<Closable> {
  const closing = new AbortController();
  let sessions: Closable[] = [];
  const disconnect = (): Promise<unknown> => Promise.all(sessions.splice(0).map((session) => session.close()));

  async function followGate(): Promise<void> {
    // While MySQL is away, things stay as they are.
    const isOpen = await within(ASK_DEADLINE_MS, isLive(context));
    if (isOpen === false) await disconnect();
    else if (isOpen && sessions.length === 0) sessions = await connect(context, url);
  }

  await followGate();
  const following = (async (): Promise<void> => {
    while (await sleep(ASK_EVERY_MS, true, { signal: closing.signal }).catch(() => false)) {
      await followGate().catch((error: unknown) =>
        context.log.error({ err: error }, "The queue could not be switched"),
      );
    }
  })();
  return {
    async close(): Promise<void> {
      closing.abort();
      await following;
      await disconnect();
    },
  };
}

function connect(context: Context, url: string): Promise<Closable[]> {
  return Promise.all([
    keepSession(url, context.log.child({ queue: "commands" }), (session) => consumeCommands(context, session)),
    keepSession(url, context.log.child({ queue: "events" }), (session) => publishEvents(context, session)),
  ]);
}
