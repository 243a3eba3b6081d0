import { setTimeout as sleep } from "node:timers/promises";
import type { ConsumeMessage } from "amqplib";
import { problemOf } from "../api/problems";
import type { Caller } from "../engine/types";
import type { Context } from "../services/context";
import { findShops } from "../services/shops/find-shops";
import type { Result } from "../stock/results";
import { COMMANDS_QUEUE, DEAD_LETTERS_QUEUE, publish, RESULTS_QUEUE, type Session } from "./broker";
import { CommandSequence } from "./command-sequence";
import { decideOnce } from "./decide-once";
import { adoptRefusals, forgetOldOutcomes } from "./keep-outcomes";
import { type Command, type CommandResult, parseCommand, resultMessage, subjectOf } from "./messages";
import { Turn } from "./turn";

/** Enough in flight to fill the engine's batches. */
const PREFETCH = 1_000;
const RETRY_MS = 500;
const STANDBY_MS = 2_000;
/** In an outage every retry fails alike. */
const LOG_GAP_MS = 10_000;
/** A message's headers must fit in one frame, which may be as small as 4 KB. */
const MAX_REASON_CHARACTERS = 500;

export async function consumeCommands(context: Context, session: Session): Promise<void> {
  const { channel, declare, fail } = session;
  // One consumer at a time, or two servers could each get a command of the same order.
  const single = { arguments: { "x-single-active-consumer": true } };
  const brokerChooses = await declare((own) => own.assertQueue(COMMANDS_QUEUE, single));
  for (const queue of [RESULTS_QUEUE, DEAD_LETTERS_QUEUE]) await declare((own) => own.assertQueue(queue));
  await channel.prefetch(PREFETCH);
  const consumer = new Consumer(context, session);
  forgetOldOutcomes(context, session.ended);
  if (brokerChooses) await subscribe(session, (message) => consumer.receive(message));
  else consumeAlone(session, consumer).catch(fail);
}

async function subscribe({ channel, fail }: Session, receive: (message: ConsumeMessage) => void): Promise<void> {
  await channel.consume(COMMANDS_QUEUE, (message) => {
    if (message) receive(message);
    else fail(new Error(`The broker cancelled the consumer of ${COMMANDS_QUEUE}.`));
  });
}

/** For a queue that its operator declared, which may feed all its consumers at once. */
async function consumeAlone(session: Session, consumer: Consumer): Promise<void> {
  const consumers = async (): Promise<number> => (await session.channel.checkQueue(COMMANDS_QUEUE)).consumerCount;
  // At random, so that servers which start together do not subscribe together.
  do await sleep(Math.random() * STANDBY_MS, undefined, { signal: session.ended });
  while ((await consumers()) > 0);

  let early: ConsumeMessage[] | undefined = [];
  await subscribe(session, (message) => (early ? early.push(message) : consumer.receive(message)));
  if ((await consumers()) > 1) throw new Error(`Another server subscribed to ${COMMANDS_QUEUE} at the same moment.`);
  for (const message of early) consumer.receive(message);
  early = undefined;
}

class Consumer {
  private readonly sequence = new CommandSequence();
  private readonly adopting: Promise<unknown>;
  private turn: Turn | undefined;
  private quietUntilMs = 0;

  constructor(
    private readonly context: Context,
    private readonly session: Session,
  ) {
    // It rejects only once the session has ended.
    this.adopting = this.untilAnswered(() => adoptRefusals(context)).catch(() => {});
    session.ended.addEventListener("abort", () => this.turn?.end());
  }

  receive(message: ConsumeMessage): void {
    const parsed = parseCommand(message.content);
    if (!parsed.ok) {
      this.deadLetter(message, problemOf(parsed).detail);
      return;
    }
    const command = parsed.value;
    const subject = subjectOf(command);
    this.sequence.add(command.shopId, subject && JSON.stringify(subject), () =>
      this.handle(message, command).catch((error: unknown) => {
        if (this.session.ended.aborted) return;
        this.context.log.error({ err: error, messageId: command.messageId }, "A queued command failed");
        this.deadLetter(message, "Stockade met an error of its own, and has logged it.");
      }),
    );
  }

  private async handle(message: ConsumeMessage, command: Command): Promise<void> {
    const found = await this.untilAnswered(() => findShops(this.context, [command.shopId]));
    const shop = found.ok && found.shops.get(command.shopId);
    if (!shop) return this.deadLetter(message, `There is no shop with the id ${command.shopId}.`);

    await this.adopting;
    const result = await this.untilAnswered(() => this.decide({ shop, actor: "queue" }, command));
    this.settle(message, RESULTS_QUEUE, resultMessage(command, result));
  }

  private decide(caller: Caller, command: Command): Promise<CommandResult> {
    if (!this.turn || this.turn.isOver) this.turn = new Turn(this.context, (error) => this.warn(error));
    const { context, turn } = this;
    return turn.during(() => decideOnce(context, turn, caller, command));
  }

  private warn(error: unknown): void {
    if (performance.now() < this.quietUntilMs) return;
    this.quietUntilMs = performance.now() + LOG_GAP_MS;
    this.context.log.warn({ cause: String(error) }, "Queued commands are waiting");
  }

  /** Retries in place: handing the message back to the broker would let the order's next command overtake it. */
  private async untilAnswered<Answer extends Result>(work: () => Promise<Answer>): Promise<Answer> {
    const signal = this.session.ended;
    for (;;) {
      signal.throwIfAborted();
      const result = await work();
      if (result.ok || result.code !== "unavailable") return result;
      await sleep(RETRY_MS, undefined, { signal });
    }
  }

  // Published here, because the broker's own dead-lettering cannot carry a reason.
  private deadLetter(message: ConsumeMessage, reason: string): void {
    const headers = { "x-stockade-reason": reason.slice(0, MAX_REASON_CHARACTERS) };
    this.settle(message, DEAD_LETTERS_QUEUE, message.content, headers);
  }

  /** A command leaves its queue only once the broker has confirmed what became of it. */
  private settle(message: ConsumeMessage, queue: string, content: Buffer, headers?: object): void {
    const { channel, ended, fail } = this.session;
    publish(channel, { key: queue }, content, { headers, mandatory: true })
      // The broker also confirms a message that it had no queue for, but has ended the session by then.
      .then(() => ended.aborted || channel.ack(message))
      .catch(fail);
  }
}
