import type { Context } from "../services/context";
import { type Closable, keepSession } from "./broker";
import { consumeCommands } from "./consume-commands";
import { publishEvents } from "./publish-events";

/** Returns at once and connects in the background: a broker that is away must not keep the shop from selling. */
export async function startQueue(context: Context, url: string): Promise<Closable> {
  const sessions = await Promise.all([
    keepSession(url, context.log.child({ queue: "commands" }), (session) => consumeCommands(context, session)),
    keepSession(url, context.log.child({ queue: "events" }), (session) => publishEvents(context, session)),
  ]);
  return {
    async close(): Promise<void> {
      await Promise.all(sessions.map((session) => session.close()));
    },
  };
}
