import { setMaxListeners } from "node:events";
import { type Channel, type ChannelModel, type ConfirmChannel, connect, type Options } from "amqplib";
import type { Logger } from "pino";

export const COMMANDS_QUEUE = "stockade.commands";
export const RESULTS_QUEUE = "stockade.results";
export const DEAD_LETTERS_QUEUE = "stockade.dead-letters";
export const EVENTS_EXCHANGE = "stockade.events";

/** The life of one channel. Whatever it had not acknowledged when it ends, the broker delivers again. */
export interface Session {
  channel: ConfirmChannel;
  ended: AbortSignal;
  /** Gives the channel up, so that a new session starts from what the broker has recorded. */
  fail(error: unknown): void;
  /** Runs a declaration. False where the thing is there already as its operator wants it, such as a quorum queue. */
  declare(assert: (channel: Channel) => Promise<unknown>): Promise<boolean>;
}

export interface Closable {
  close(): Promise<void>;
}

/** Calls `begin` on a new channel after every connection, and keeps connecting until closed. */
export async function keepSession(
  url: string,
  log: Logger,
  begin: (session: Session) => Promise<void>,
): Promise<Closable> {
  const connection = await connect(url, {
    noDelay: true,
    timeout: 5_000,
    recovery: {
      waitForConnect: false,
      maxDelay: 5_000,
      async setup(model: ChannelModel): Promise<void> {
        const channel = await model.createConfirmChannel();
        const ending = new AbortController();
        setMaxListeners(0, ending.signal);
        const fail = (error?: unknown): void => {
          if (ending.signal.aborted) return;
          ending.abort();
          if (error) log.warn({ cause: String(error) }, "The RabbitMQ channel failed");
          // Recovery follows the connection, not the channel. It may be closing already.
          setImmediate(() => model.close().catch(() => {}));
        };
        channel.on("error", fail).on("close", fail);
        // It comes before the message's confirmation. The next session declares the queue again.
        channel.on("return", ({ fields }) => fail(new Error(`The queue ${fields.routingKey} is gone.`)));
        await begin({ channel, ended: ending.signal, fail, declare: (assert) => declare(model, assert) });
      },
    },
  });
  connection.on("connect", () => log.info("Connected to RabbitMQ"));
  connection.on("reconnect-scheduled", ({ attempt, error }) => {
    if (attempt === 1) log.warn({ cause: error.message }, "No connection to RabbitMQ; trying until there is one");
  });
  connection.on("blocked", (reason) => {
    log.error({ cause: reason }, "RabbitMQ has an alarm, and takes no results or events until it ends");
  });
  connection.on("unblocked", () => log.info("RabbitMQ's alarm has ended"));
  // Each error is followed by the event above.
  connection.on("error", () => {});
  return connection;
}

/** On a channel of its own, since a refusal closes the channel. */
async function declare(model: ChannelModel, assert: (channel: Channel) => Promise<unknown>): Promise<boolean> {
  const channel = (await model.createChannel()).on("error", () => {});
  try {
    await assert(channel);
  } catch (error) {
    // One that is not durable, or deletes itself, would lose messages.
    if (/inequivalent arg '(?!durable|auto_delete)/.test(String(error))) return false;
    throw error;
  }
  await channel.close();
  return true;
}

/** Resolves once the broker has taken charge of the message. */
export function publish(
  channel: ConfirmChannel,
  to: { exchange?: string; key: string },
  content: Buffer,
  options?: Options.Publish,
): Promise<void> {
  return new Promise((resolve, reject) => {
    const properties = { persistent: true, contentType: "application/json", ...options };
    channel.publish(to.exchange ?? "", to.key, content, properties, (error) => (error ? reject(error) : resolve()));
  });
}
